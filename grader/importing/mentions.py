"""Finds the paths and modules that a piece of code or text may refer to."""

from __future__ import annotations

import ast
import glob
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from grader.importing.code import called_name, strings_in
from grader.submission.effects import Scope

_LINK = re.compile(
    r"""\]\(\s*(?:<([^>]+)>|([^)]+?))(?:\s+"[^"]*")?\s*\)|^\[[^\]]+\]: *(\S+)""", re.M
)
_QUOTED = re.compile(r"""(?=(?:"([^"\n]+)"|'([^'\n]+)'|`([^`\n]+)`))""")
_BARE = re.compile(r"[\w./*-]*[\w*]\.[A-Za-z]\w*|[\w.-]+(?:/[\w.-]+)*/(?!\S)")
_WRITING = re.compile(r"to_\w+|save\w*|\w*write\w*|dump|export\w*")


def in_text(text: str) -> set[str]:
    """Links, images, and whatever looks like a file's name, in text, comments or shell lines."""
    links = {unquote(re.split("[?#]", "".join(each))[0]) for each in _LINK.findall(text)}
    quoted = {"".join(each) for each in _QUOTED.findall(text)}
    return links | {unquote(q) for q in quoted if re.search("[./]", q)} | {*_BARE.findall(text)}


def in_code(nodes: Iterable[ast.AST], folder: str = "") -> set[str]:
    """Strings, with `*` for what is put into them, and what code in `folder` imports."""
    found: set[str] = set()
    for node in nodes:
        found.update(_paths(node))
        for statement in Scope([node]).imports:
            for path in _module_paths(statement, folder):
                found |= {f"{path}.py", f"{path}/**/*.py"}
                found |= {f"{each}/__init__.py" for each in (path, *path.parents[:-1])}
    return found


def _module_paths(statement: ast.Import | ast.ImportFrom, folder: str) -> Iterator[PurePosixPath]:
    """A module's neighbours count too, as its folder may have been put on `sys.path`."""
    names = [alias.name for alias in statement.names if alias.name != "*"]
    roots = [PurePosixPath(), PurePosixPath(folder)]
    if isinstance(statement, ast.ImportFrom):
        module = statement.module or ""
        names = [module, *(f"{module}.{name}" for name in names)]
        if statement.level:
            roots = [roots[1], *roots[1].parents][statement.level - 1 : statement.level]
    yield from (root.joinpath(*name.split(".")) for root in roots for name in names if name)


def imported(node: ast.AST) -> Iterator[str]:
    for statement in Scope([node]).imports:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif statement.module and not statement.level:
            yield statement.module


def written(nodes: Iterable[ast.AST]) -> set[str]:
    """The files that this code makes. A copy that lies beside the notebook is a saved output."""
    found: set[str] = set()
    for call in (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Call)):
        texts = [text for part in (*call.args[1:], *call.keywords) for text in strings_in(part)]
        is_opened = called_name(call) == "open" and any(
            re.fullmatch("[wx][bt+]*", t) for t in texts
        )
        if is_opened or _WRITING.fullmatch(called_name(call)):
            found.update(_paths(call))
    return found


def _paths(node: ast.AST) -> Iterator[str]:
    pattern = _pattern(node)
    if pattern.strip("*/"):
        yield pattern
    if isinstance(node, ast.Subscript):  # a key or a column, and not a folder
        yield from _paths(node.value)
    elif not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from (each for each in _paths(child) if pattern == "*" or "." in each[1:])


def _pattern(node: ast.AST) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return re.sub(r"\{[^{}]*\}|%\d*[sdi]", "*", text)
        case ast.JoinedStr(values=parts):
            return "".join(map(_pattern, parts))
        case ast.BinOp(left=left, op=ast.Add() | ast.Div() as operator, right=right):
            return _pattern(left) + "/" * isinstance(operator, ast.Div) + _pattern(right)
        case ast.Call(args=[_, *_] as parts) if ast.unparse(node.func).endswith(
            ("path.join", "Path")
        ):
            return "/".join(map(_pattern, parts))
    return "*"


def as_glob(mention: str) -> str:
    """Only `*` is a wildcard. The pattern is empty if it would match files that nobody named."""
    path = re.sub(r"^(\./)+", "", mention.replace("\\", "/").strip()).rstrip("/")
    if len(path) > 250 or not re.search(r"\w", path) or not path.isprintable():
        return ""
    parts = (part if part == "**" else re.sub(r"\*+", "*", part) for part in path.split("/"))
    return "*".join(map(glob.escape, "/".join(parts).split("*")))
