"""The files of a zip or folder, in memory. Nothing is extracted, so nothing can land elsewhere."""

from __future__ import annotations

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from grader.i18n import translator
from grader.submission import limits
from grader.submission.documents import clean_text, wrong_format
from grader.submission.limits import Allowance, TooLarge
from grader.submission.program import Unreadable

_ = translator(__file__)

_LITTER = re.compile(
    r"\..*|__MACOSX|__pycache__|node_modules|site-packages|venv|Thumbs\.db|desktop\.ini|~\$.*"
    r"|.*(~|\.(pyc|pyo|pyd|so|dll|pth|whl|swp|egg-info|dist-info)|-checkpoint\.(ipynb|py))"
    r"|(conftest|sitecustomize|usercustomize)\.py",
    re.IGNORECASE | re.DOTALL,
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, RuntimeError)


@dataclass
class Contents:
    """The files of a zip or folder, by relative path. A nested zip counts as a folder."""

    allowance: Allowance
    files: dict[str, bytes] = field(default_factory=dict)
    outside: list[str] = field(default_factory=list)
    unreadable: dict[str, Unreadable] = field(default_factory=dict)

    def add_folder(self, folder: Path, prefix: str = "") -> None:
        self._check_depth(prefix)
        with os.scandir(folder) as listing:
            entries = []
            for entry in listing:
                self.allowance.entries(1)
                entries.append(entry)
        for entry in sorted(entries, key=lambda entry: entry.name):
            name = prefix + display_name(entry.name)
            if _LITTER.fullmatch(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                if not Path(entry, "pyvenv.cfg").exists():
                    self.add_folder(Path(entry), name + "/")
            elif entry.is_file(follow_symlinks=False):
                self.allowance.unpacked(entry.stat().st_size)
                self._add(name, read_file(Path(entry), self.allowance), 0)
            else:
                self.outside.append(name)

    def add_zip(self, file: str, data: bytes, prefix: str = "", depth: int = 1) -> None:
        if depth > limits.ARCHIVE_DEPTH:
            self.allowance.refuse(
                _("zips nested more than {limit} deep", limit=limits.ARCHIVE_DEPTH)
            )
        # Counted in the raw bytes first: opening a zip builds an object for every entry.
        if data.count(b"PK\x01\x02") > limits.ENTRIES:
            self.allowance.entries(limits.ENTRIES + 1)
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for name, entry in self._members(file, archive, prefix).items():
                    with archive.open(entry) as member:
                        self._add(name, member.read(entry.file_size + 1), depth)
        except (*_ZIP_ERRORS, OverflowError) as error:
            raise Unreadable(
                _(
                    "{file} is a truncated or damaged zip. Make it again and hand it in.",
                    file=file,
                )
            ) from error

    def _members(
        self, file: str, archive: zipfile.ZipFile, prefix: str
    ) -> dict[str, zipfile.ZipInfo]:
        self.allowance.entries(len(archive.infolist()))
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise wrong_format(file, "Office")
        members = {}
        for entry in archive.infolist():
            name = display_name(entry.filename).replace("\\", "/")
            parts = [part for part in name.split("/") if part not in ("", ".")]
            if not parts or name.endswith("/"):
                continue
            if leads_outside(name):
                self.outside.append(prefix + name)
            elif any(map(_LITTER.fullmatch, parts)):
                continue
            elif stat.S_ISLNK(entry.external_attr >> 16):
                self.outside.append(prefix + name)
            else:
                self._check_depth(prefix + name)
                self.allowance.unpacked(entry.file_size)
                _check_method(file, entry)
                members[prefix + "/".join(parts)] = entry
        return members

    def _add(self, name: str, data: bytes, depth: int) -> None:
        if not name.lower().endswith(".zip") or not is_zip(data):
            self.files[name] = data
            return
        try:
            self.add_zip(name, data, name + "/", depth + 1)
        except TooLarge:
            raise
        except Unreadable as error:
            self.unreadable[name] = error

    def _check_depth(self, name: str) -> None:
        if name.count("/") > limits.FOLDER_DEPTH:
            self.allowance.refuse(
                _("folders nested more than {limit} deep", limit=limits.FOLDER_DEPTH)
            )


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def leads_outside(name: str) -> bool:
    return bool(re.search(r"^[/\\~]|^[A-Za-z]:|(^|[/\\])\.\.([/\\]|$)", name))


def display_name(name: str) -> str:
    """A file's name as valid text, with the accents joined that macOS stores apart."""
    return unicodedata.normalize("NFC", clean_text(name))


def read_file(path: Path, allowance: Allowance) -> bytes:
    allowance.one_file(path.stat().st_size)
    return path.read_bytes()


def _check_method(file: str, entry: zipfile.ZipInfo) -> None:
    # zipfile bounds the memory that unpacking takes for these two methods only.
    is_ordinary = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if entry.flag_bits & 1 or not is_ordinary:
        raise Unreadable(
            _(
                "{file} has a password or an unusual kind of compression. "
                "Make an ordinary zip, with no password, and hand that in.",
                file=file,
            )
        )
