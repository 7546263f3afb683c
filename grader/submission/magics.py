"""Turns IPython's syntax into plain Python, line for line."""

from __future__ import annotations

import ast
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.submission.lexing import end_of_line, indentation

_OTHER_LANGUAGES = re.compile(
    r"bash|sh|cmd|script|system|sx|!|html|javascript|js|latex|markdown|svg|perl|ruby|sql|shell|R",
    re.IGNORECASE,
)
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+|!)(.*)\n?")
_TARGET = r"(?P<target>[\w.,()\[\] ]+=[ ]*)?"
_TIMED = re.compile(_TARGET + r"%time[ ]+(?:--no-raise-error[ ]+)?(?=\S)")
_ESCAPE = re.compile(_TARGET + r"(?:%%?[A-Za-z]|!(?!=))|\?|[\w.*]+\?\??[ ]*$")
_AUTOMAGIC = re.compile(r"(?:pip3?|conda|cd|ls|cat|mkdir|matplotlib|load_ext)[ ]+[\w./~\"'-]")
_RUN = re.compile(r"%run[ ]+(?:-\w[ ]+)*[\"']?([\w./-]+)")
# The handout's own set-up, and wrappers whose code is kept, deserve no note.
_UNREMARKABLE = re.compile(r"%pip\b|%%(?:time|timeit|capture|prun)\b")
_PHYSICAL_LINE = re.compile(r"(?:.*\\\n)*.*\n?")
_PROMPT = re.compile(r"(?m)^(?:>>>|\.\.\.|In \[\d+\]:| +\.\.\.:)(?: |$)")
_COLAB_COMMENTED = re.compile(
    r"(?m)^(# Commented out IPython magic.*\n)(# %%\w.*\n(?:#(?: .*)?(?:\n|\Z))*)"
)


class CellMagic(NamedTuple):
    name: str
    arguments: str
    body: str

    @property
    def is_other_language(self) -> bool:
        return bool(_OTHER_LANGUAGES.fullmatch(self.name))

    @property
    def written_file(self) -> str:
        """The file that `%%writefile` saves the cell to, if that is what this is."""
        if self.name not in ("writefile", "file"):
            return ""
        return re.sub(r"^(-a|--append)\s+", "", self.arguments).strip("\"'").removeprefix("./")

    @property
    def appends(self) -> bool:
        return self.arguments.startswith(("-a ", "--append "))


def cell_magic(source: str) -> CellMagic | None:
    match = _CELL_MAGIC.match(source)
    return CellMagic(match[1], match[2].strip(), source[match.end() :]) if match else None


def without_prompts(source: str) -> str:
    """IPython accepts a cell pasted from an interpreter session."""
    return _PROMPT.sub("", source) if source.lstrip().startswith((">>> ", "In [")) else source


def uncommented(source: str) -> str:
    """Restores the cells under a `%%` magic, which Colab comments out in an exported script."""
    return _COLAB_COMMENTED.sub(lambda m: m[1] + re.sub(r"(?m)^# ?", "", m[2]), source)


def plain(text: str) -> tuple[str, list[int]]:
    """The text without magics, and the lines (from 0) of those worth a note."""
    parts, skipped, start, number = [], [], 0, 0
    while start < len(text):
        physical = _PHYSICAL_LINE.match(text, start)
        assert physical
        line, indent = physical[0], indentation(physical[0])
        code = line.strip()
        if timed := _TIMED.match(code):
            line = text[start : end_of_line(text, start)]
            parts.append(indent + (timed["target"] or "") + line.lstrip()[timed.end() :])
        elif _ESCAPE.match(code) or _AUTOMAGIC.match(code):
            replacement = _as_import(code)
            if not replacement and not _UNREMARKABLE.match(code):
                skipped.append(number)
            parts.append(indent + (replacement or "pass") + "\n" * line.count("\n"))
        else:
            line = text[start : end_of_line(text, start)]
            parts.append(line)
        start += len(line)
        number += line.count("\n")
    return "".join(parts), skipped


def _as_import(code: str) -> str:
    run = _RUN.match(code)
    stem = PurePosixPath(run[1]).stem if run else ""
    return f"from {stem} import *" if stem.isidentifier() else ""


def exported(node: ast.stmt) -> str | None:
    """The cell or line that Jupyter's export to a script wrote as this `get_ipython()` call."""
    match node:
        case ast.Expr(value=call):
            target = ""
        case ast.Assign(targets=[ast.Name(id=name)], value=call):
            target = f"{name} = "
        case _:
            return None
    match call:
        case ast.Call(func=ast.Attribute(value=ast.Call(func=ast.Name(id="get_ipython"))) as func):
            texts = [str(arg.value) for arg in call.args if isinstance(arg, ast.Constant)]
            if func.attr == "run_cell_magic" and len(texts) == 3:
                return "%%{} {}\n{}".format(*texts)
            sign = "%" if func.attr in ("run_line_magic", "magic") else "!"
            return target + sign + " ".join(texts).replace("\n", " ")
    return None
