"""Finds the paths and modules that a piece of code or text may refer to."""

from __future__ import annotations

import ast
import glob
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from grader.importing.code import called_name, strings_in
from grader.submission.effects import Scope
from grader.submission.outside import CHANGES_IMPORT_PATH
from grader.submission.parsing import Piece

_LINK = re.compile(
    r"""\]\(\s*(?:<([^>]+)>|([^)]+?))(?:\s+"[^"]*")?\s*\)|^\[[^\]]+\]: *(\S+)""", re.M
)
_QUOTED = re.compile(r"""(?=(?:"([^"\n]+)"|'([^'\n]+)'|`([^`\n]+)`))""")
_BARE = re.compile(r"[\w./*-]*[\w*]\.[A-Za-z]\w*|[\w.-]+(?:/[\w.-]+)*/(?!\S)")
_TRACEBACK = re.compile(
    r"(?ms)^[ \t]*```(?:(?!```).)*?Traceback \(most.*?```|File \"[^\"\n]+\", line \d+"
)
_WRITING = re.compile(r"to_\w+|save\w*|\w*write\w*|dump|export\w*")


def in_text(text: str) -> set[str]:
    """Links, images, and whatever looks like a file's name, in text, comments or shell lines."""
    text = _TRACEBACK.sub("", text)
    links = {unquote(re.split("[?#]", "".join(each))[0]) for each in _LINK.findall(text)}
    quoted = {"".join(each) for each in _QUOTED.findall(text)}
    return links | {unquote(q) for q in quoted if re.search("[./]", q)} | {*_BARE.findall(text)}


def in_code(nodes: Iterable[ast.AST]) -> set[str]:
    """Strings, with `*` for what is put into them."""
    return {path for node in nodes for path in _paths(node)}


def import_roots(pieces: Collection[Piece]) -> set[str]:
    """The strings that this code may put on `sys.path`, directly or by way of a variable."""
    changing = [piece for piece in pieces if CHANGES_IMPORT_PATH.search(piece.source)]
    read = {name for piece in changing for name in piece.scope.now.reads}
    changing += [piece for piece in pieces if piece.scope.now.binds & read]
    found = (path.removeprefix("*/") for path in in_code(piece.node for piece in changing))
    return {path for path in found if "*" not in path}


def modules(nodes: Iterable[ast.AST], roots: Collection[str], folder: str = "") -> set[str]:
    """The files that code in `folder` may import, with `roots` on `sys.path`."""
    found: set[str] = set()
    for statement in Scope(list(nodes)).imports:
        for path in _module_paths(statement, roots, folder):
            found |= {f"{path}.py", f"{path}/**/*.py"}
            packages = (each for each in (path, *path.parents[:-1]) if each.name != "..")
            found |= {f"{each}/__init__.py" for each in packages}
    return found


def _module_paths(
    statement: ast.Import | ast.ImportFrom, others: Collection[str], folder: str
) -> Iterator[PurePosixPath]:
    """A module's neighbours count too, as its folder may have been put on `sys.path`."""
    names = [alias.name for alias in statement.names if alias.name != "*"]
    roots = [PurePosixPath(), PurePosixPath(folder), *map(PurePosixPath, others)]
    if isinstance(statement, ast.ImportFrom):
        module = statement.module or ""
        names = [module, *(f"{module}.{name}" for name in names)]
        if statement.level:
            roots = [roots[1], *roots[1].parents][statement.level - 1 : statement.level]
    yield from (root.joinpath(*name.split(".")) for root in roots for name in names if name)


def imported(node: ast.AST) -> Iterator[tuple[str, bool]]:
    """Each module, and whether the code can do without: it imports it under `if` or `try`."""
    guards = (part for part in ast.walk(node) if isinstance(part, ast.If | ast.Try))
    guarded = {part for guard in guards for part in ast.walk(guard)}
    for statement in Scope([node]).imports:
        if isinstance(statement, ast.Import):
            yield from ((alias.name, statement in guarded) for alias in statement.names)
        elif statement.module and not statement.level:
            yield statement.module, statement in guarded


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
