"""Files that only their owner may read."""

from __future__ import annotations

import os
import secrets
import tempfile
from pathlib import Path


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.chmod(0o700)
    return path


def create_private(path: Path, content: bytes) -> None:
    """Write the file whole or not at all. If another process got there first, its file stays."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".") as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return


def stored_secret(path: Path) -> str:
    """The secret in this file, which is created on first use."""
    if not path.exists():
        create_private(path, secrets.token_urlsafe(32).encode())
    return path.read_text("ascii").strip()
