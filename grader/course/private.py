"""Files that only their owner may read."""

from __future__ import annotations

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.chmod(0o700)
    return path


def create_private(path: Path, content: bytes) -> None:
    """Write the file whole or not at all. If another process got there first, its file stays."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        # On Windows not every disk has hard links, but renaming replaces nothing.
        with suppress(FileExistsError):
            (os.rename if sys.platform == "win32" else os.link)(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def stored_secret(path: Path) -> str:
    """The secret in this file, which is created on first use."""
    if not path.exists():
        create_private(path, secrets.token_urlsafe(32).encode())
    return path.read_text("ascii").strip()
