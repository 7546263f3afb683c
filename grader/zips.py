"""Write zips. The same files always give the same bytes, on any system and at any time."""

from __future__ import annotations

import io
import stat
import zipfile
from collections.abc import Iterable, Mapping
from typing import BinaryIO

_UNIX = 3


def zipped(files: Mapping[str, bytes], *, bare: bool = False) -> bytes:
    buffer = io.BytesIO()
    write_zip(buffer, files.items(), bare=bare)
    return buffer.getvalue()


def write_zip(stream: BinaryIO, files: Iterable[tuple[str, bytes]], *, bare: bool = False) -> None:
    """Write the files one at a time.

    A `bare` zip has no compression and no file modes, so its bytes do not depend on zlib's version.
    """
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            if not bare:
                entry.compress_type = zipfile.ZIP_DEFLATED
                entry.external_attr = (stat.S_IFREG | file_mode(content)) << 16
            archive.writestr(entry, content)


def file_mode(content: bytes) -> int:
    """A script is executable."""
    return 0o755 if content.startswith(b"#!") else 0o644
