"""Student ids, and the personal choices that follow from them."""

from __future__ import annotations

import hashlib
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

Variant = TypeVar("Variant")


def normal_id(student_id: str) -> str:
    """The same text however the id was typed. Spreadsheets drop leading zeros, so we do too."""
    text = "".join(unicodedata.normalize("NFKC", student_id).casefold().split())
    return text.lstrip("0") or "0" if text.isdigit() else text


def pick(pool: Sequence[Variant], student_id: str, topic: str) -> Variant:
    """The student's variant. It needs no secret, so the handout picks the same one."""
    digest = hashlib.sha256(f"{topic}\n{normal_id(student_id)}".encode(errors="replace")).digest()
    return pool[int.from_bytes(digest, "big") % len(pool)]
