"""Recognise the same answers again, so that only a changed guess has its marks kept back."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping


def guess_digest(student_id: str, values: Mapping[str, object]) -> str:
    """Returns a digest of a student's answers, or an empty text if they gave none."""
    given = {name: value for name, value in values.items() if value is not None}
    return _digest([student_id, given]).hex()[:16] if given else ""


def _digest(value: object) -> bytes:
    """Hashes a value without `repr`, which orders sets by chance and refuses huge numbers."""
    if isinstance(value, dict):
        content = b"".join(sorted(map(_digest, value.items())))
    elif isinstance(value, set | frozenset):
        content = b"".join(sorted(map(_digest, value)))
    elif isinstance(value, list | tuple):
        content = b"".join(map(_digest, value))
    else:
        content = (hex(value) if isinstance(value, int) else ascii(value)).encode()
    return hashlib.sha256(type(value).__name__.encode() + content).digest()
