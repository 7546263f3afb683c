"""Completes the self-check's own copy of the material, with the large files that ship only once."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from grader.errors import GraderError
from grader.handout.selfcheck_backend.records import Borrowed
from grader.i18n import translator

_ = translator(__file__)


def copy_borrowed(borrowed: Mapping[str, Borrowed], folder: Path, kit: Path) -> None:
    """Copies each from the student's folder, the first time, provided that it is as handed out."""
    for path, original in borrowed.items():
        if (copy := kit / path).is_file():
            continue
        source = folder / original.name
        if not source.is_file() or digest(content := source.read_bytes()) != original.digest:
            raise GraderError(
                _(
                    "The checks need {file} as it was handed out, but it is missing or has been "
                    "changed. Take it from the handout's zip again.",
                    file=original.name,
                )
            )
        copy.parent.mkdir(parents=True, exist_ok=True)
        # A copy that is cut short must not pass for a whole one.
        draft = copy.with_name(f".{os.getpid()}")
        draft.write_bytes(content)
        draft.replace(copy)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
