"""Find a folder's translatable texts, and compare its catalogue with them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import jinja2
import polib
from jinja2 import nodes

PLURAL_FORMS = {"fr": "nplurals=2; plural=(n > 1);"}
_TEXT_ARGUMENTS = {"_": 1, "_.lazy": 1, "_.plural": 2}


class Message(NamedTuple):
    text: str
    plural: str = ""


def title_of(docstring: str) -> str:
    """A check's title: the first paragraph of its docstring, on one line."""
    return " ".join(re.split(r"\n\s*\n", docstring.strip())[0].split())


def messages_in(files: Iterable[Path]) -> list[Message]:
    """The texts of Python files and Jinja templates, in order and without repeats."""
    found: dict[Message, None] = {}
    for path in files:
        read = _python_messages if path.suffix == ".py" else _template_messages
        found.update(dict.fromkeys(read(path)))
    return list(found)


def sources_of(folder: Path) -> list[Path]:
    patterns = ("[!.]*.py", "templates/**/[!.]*.html")
    return [path for each in patterns for path in sorted(folder.glob(each), key=Path.as_posix)]


def folders_under(root: Path) -> list[Path]:
    return sorted({path.parent for path in root.rglob("*.py")})


def problems(folder: Path, code: str) -> list[str]:
    """What is missing from, or wrong in, the folder's catalogue."""
    path = folder / f"{code}.po"
    entries = _entries(path)
    found, mismatched = [], _mismatches(path, entries.values())
    for message in messages_in(sources_of(folder)):
        entry = entries.pop(message.text, None)
        if entry is None or not entry.translated():
            found.append(f"{path}: no translation of {message.text!r}")
    unused = [f"{path}: {text!r} is no longer used" for text in entries]
    return found + mismatched + unused


def mismatches(folder: Path, code: str) -> list[str]:
    """The translations in the folder's catalogue that could not be filled in."""
    path = folder / f"{code}.po"
    return _mismatches(path, _entries(path).values())


def _entries(path: Path) -> dict[str, polib.POEntry]:
    return {entry.msgid: entry for entry in polib.pofile(str(path))} if path.exists() else {}


def _mismatches(path: Path, entries: Iterable[polib.POEntry]) -> list[str]:
    return [
        f"{path}: the placeholders differ in {entry.msgid!r}"
        for entry in filter(polib.POEntry.translated, entries)
        if _placeholders(entry.msgstr_plural[1] if entry.msgid_plural else entry.msgstr)
        != _placeholders(entry.msgid_plural or entry.msgid)
    ]


def update(folder: Path, code: str, translations: Mapping[str, str | list[str]]) -> None:
    """Rewrite the folder's catalogue to match its sources, taking in these translations."""
    path = folder / f"{code}.po"
    catalogue = catalogue_for(messages_in(sources_of(folder)), path, code)
    for entry in catalogue:
        match translations.get(entry.msgid):
            case str(text) if not entry.msgid_plural:
                entry.msgstr = text
            case [str(one), str(many)] if entry.msgid_plural:
                entry.msgstr_plural = {0: one, 1: many}
    if len(catalogue):
        catalogue.save(str(path), newline="\n")
    else:
        path.unlink(missing_ok=True)


def catalogue_for(messages: Iterable[Message], existing: Path, code: str) -> polib.POFile:
    """A catalogue of these messages alone, with the translations that `existing` has."""
    known = _entries(existing)
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {
        "Language": code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": PLURAL_FORMS[code],
    }
    for text, plural in messages:
        blank = polib.POEntry(
            msgid=text, msgid_plural=plural, msgstr_plural={0: "", 1: ""} if plural else {}
        )
        old = known.get(text)
        catalogue.append(old if old is not None and old.msgid_plural == plural else blank)
    return catalogue


def _placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{(\w+)", text))


def _python_messages(path: Path) -> Iterator[Message]:
    located = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
            if docstring := ast.get_docstring(node):
                located.append((node.lineno, Message(title_of(docstring))))
        elif isinstance(node, ast.Call):
            arguments = node.args[: _TEXT_ARGUMENTS.get(ast.unparse(node.func), 0)]
            texts = [str(arg.value) for arg in arguments if isinstance(arg, ast.Constant)]
            if texts:
                located.append((node.lineno, Message(*texts)))
    return (message for _line, message in sorted(located))


def _template_messages(path: Path) -> Iterator[Message]:
    for call in jinja2.Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        name = ""
        match call.node:
            case nodes.Name(name="_"):
                name = "_"
            case nodes.Getattr(node=nodes.Name(name="_"), attr=attribute):
                name = f"_.{attribute}"
        arguments = call.args[: _TEXT_ARGUMENTS.get(name, 0)]
        if texts := [arg.value for arg in arguments if isinstance(arg, nodes.Const)]:
            yield Message(*texts)
