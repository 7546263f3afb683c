"""Turns IPython's syntax into plain Python, line for line."""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from grader.submission.lexing import end_of_line, indentation

# These run their cell as any other. Those of the second kind run it apart, and keep nothing.
WRAPPERS = ("time", "capture", "prun", "memit", "snakeviz", "pyinstrument")
ASIDES = ("timeit", "python", "python3", "pypy")

_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+|!)(.*)\n?")
_TARGET = r"(?P<target>[\w.,()\[\] ]+=[ ]*)?"
_TIMED = re.compile(_TARGET + r"%time[ ]+(?:--no-raise-error[ ]+)?(?=\S)")
_ESCAPE = re.compile(_TARGET + r"(?:%%?[A-Za-z]|!(?!=))|\?|[\w.*]+\?\??[ ]*$")
_AUTOMAGIC = re.compile(r"(?:pip3?|conda|cd|ls|cat|mkdir|matplotlib|load_ext|run)[ ]+[\w./~\"'-]")
# The sandbox's shell carries these out.
_ACTIVE = ("run", "reset", "reset_selective", "cd", "env", "set_env")
_EXEC_FILE = re.compile(r"""exec\(open\(r?("[^"]+"|'[^']+')[^()]*\)\.read\(\)(, *globals\(\))?\)""")
_PYLAB = (
    "import numpy, numpy as np, matplotlib, pylab, matplotlib.pyplot as plt; pyplot = plt; "
    "from pylab import *; from numpy import *"
)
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
    def written_file(self) -> str:
        """The file that `%%writefile` saves the cell to, if that is what this is."""
        if self.name not in ("writefile", "file"):
            return ""
        name = re.sub(r"^(-a|--append)\s+", "", self.arguments).strip("\"'")
        return name.removeprefix("./").removeprefix("/content/")  # Colab's own folder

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


def plain(text: str) -> str:
    parts, start = [], 0
    while start < len(text):
        physical = _PHYSICAL_LINE.match(text, start)
        assert physical
        line, indent = physical[0], indentation(physical[0])
        code = line.strip()
        if timed := _TIMED.match(code):
            line = text[start : end_of_line(text, start)]
            parts.append(indent + (timed["target"] or "") + line.lstrip()[timed.end() :])
        elif _ESCAPE.match(code) or _AUTOMAGIC.match(code):
            parts.append(indent + _as_python(code) + "\n" * line.count("\n"))
        else:
            line = text[start : end_of_line(text, start)]
            parts.append(line)
        start += len(line)
    return "".join(parts)


def _as_python(line: str) -> str:
    magic, _, rest = line.removeprefix("%").partition(" ")
    if magic in _ACTIVE:
        return f"get_ipython().run_line_magic({magic!r}, {rest.strip()!r})"
    if magic == "xdel" and (name := rest.removeprefix("-n").strip()).isidentifier():
        return f"del {name}"
    return _PYLAB if magic == "pylab" else "pass"


def as_run(source: str) -> str:
    """`exec` of a file's text is `%run -i`, under which an accident costs only one statement."""
    found = _EXEC_FILE.fullmatch(source)
    return _as_python(f"%run -i {found[1]}") if found else source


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
            if func.attr == "magic" or (func.attr == "run_line_magic" and texts[:1] == ["time"]):
                return f"{target}%" + " ".join(texts).replace("\n", " ")
    return None
