"""Read a course's files, and name the one that is missing or cannot be read."""

from __future__ import annotations

import ast
from importlib.util import decode_source
from pathlib import Path

from grader.errors import GraderError

# A new course's exercises/pytest.ini, with which plain pytest runs its checks.
PYTEST_SETTINGS = """\
[pytest]
addopts = -p grader.checking.plugin --import-mode=importlib
python_files = checks.py hidden_checks.py
"""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError as error:
        raise missing(path) from error
    except OSError as error:
        raise GraderError(f"{path} cannot be read: {error.strerror}.") from error


def read_text(path: Path) -> str:
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(path) from error
    if "\0" in text:  # UTF-16 without its mark
        raise not_utf8(path)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_python(path: Path) -> ast.Module:
    try:
        source = decode_source(read_bytes(path))
    except (SyntaxError, UnicodeDecodeError) as error:
        raise not_utf8(path) from error
    if "\0" in source:
        raise not_utf8(path)
    try:
        return ast.parse(source, path)
    except SyntaxError as error:
        raise GraderError(f"{path}: line {error.lineno}: {error.msg}.") from error


def missing(path: Path) -> GraderError:
    return GraderError(f"{path} is missing. Write it, or put it back.")


def not_utf8(path: Path) -> GraderError:
    return GraderError(f"{path}: this is not UTF-8 text. Save it as UTF-8.")
