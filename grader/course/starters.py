"""The blank answers that a student starts from, written from the spec."""

from __future__ import annotations

import html
import json
import textwrap
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from grader.course.exercises import Exercise
from grader.course.material import blank_notebook
from grader.course.records import Answer, Spec, localized
from grader.errors import GraderError
from grader.i18n import translator
from grader.notebooks import Cell, code_cell, text_cell
from grader.submission.blanks import blank_of
from grader.submission.cell_answers import BEGIN, END, PROMPT
from grader.submission.program import Unreadable, Wanted
from grader.submission.tags import WRITTEN

_ = translator(__file__)

_WIDTH = 88
# Raw, so that Python itself accepts LaTeX and Windows paths in it.
_BLANK_PROSE = 'r"""\n"""'


def wanted(answer: Answer) -> Wanted:
    if answer.is_code:
        is_class = answer.kind == "class"
        return Wanted(answer.name, answer.parameters, is_class=is_class, skeleton=_skeleton(answer))
    if answer.kind == "written":
        return Wanted(answer.name, None, _BLANK_PROSE, is_prose=True, cell=answer.cell)
    return Wanted(answer.name, None, answer.starter)


def wanted_for(*exercises: Exercise) -> list[Wanted]:
    """What to look for in a submission, each answer with its exercise's blank notebook."""
    paths = list(map(blank_notebook, exercises))
    joined = _joined([_content(path) for path in dict.fromkeys(paths) if path])
    return [
        replace(wanted(answer), exercise=exercise.id, blank=joined if path else b"")
        for exercise, path in zip(exercises, paths)
        for answer in exercise.spec.answers
    ]


def _joined(notebooks: list[bytes]) -> bytes:
    """A handout has its blank notebooks one after the other, so they are compared as one."""
    if len(notebooks) < 2:
        return b"".join(notebooks)
    cells = [cell for each in notebooks for cell in json.loads(each)["cells"]]
    return json.dumps({"nbformat": 4, "cells": cells}).encode()


def _content(path: Path) -> bytes:
    try:
        return blank_of(path.read_bytes()).notebook
    except Unreadable as error:
        raise GraderError(
            f"{path} is not a notebook that can be read. Import it again, or mend it."
        ) from error


def starter(spec: Spec) -> str:
    """Python source in the current language."""
    parts = ["\n".join(spec.imports), *map(_blank, spec.answers)]
    return "\n\n\n".join(filter(None, parts)) + "\n"


def starter_cells(spec: Spec) -> list[Cell]:
    """The starter for a notebook: its code, then a question and a cell for each answer in one."""
    code = starter(structs.replace(spec, answers=tuple(a for a in spec.answers if not a.cell)))
    cells = [code_cell(code.rstrip())] if code.strip() else []
    for answer in (each for each in spec.answers if each.cell):
        question = (
            f"{html.escape(localized(answer.summary), False)}\n\n{PROMPT.format(answer.name)}"
        )
        is_code = answer.cell == "code"
        cell = code_cell(_your_code()) if is_code else text_cell(_("*Your answer here.*"))
        cell["metadata"]["grader"] = {"exercise": spec.id, "role": WRITTEN, "answer": answer.name}
        cells += [text_cell(question), cell]
    return cells


def _your_code() -> str:
    return "# " + _("Your code here.")


def _skeleton(answer: Answer) -> str:
    if answer.starter != "None":
        return answer.starter.strip("\n")
    return _class(answer, "") if answer.kind == "class" else ""


def _class(answer: Answer, docstring: str) -> str:
    return (
        f'class {answer.name}:\n    """{docstring}"""\n\n'
        f"    def __init__({', '.join(['self', *answer.parameters])}):\n"
        "        raise NotImplementedError"
    )


def _blank(answer: Answer) -> str:
    summary, name = localized(answer.summary), answer.name
    comment = textwrap.fill(summary, _WIDTH, initial_indent="# ", subsequent_indent="# ")
    if answer.cell == "code":
        return "\n".join([comment, BEGIN.format(name), _your_code(), END.format(name)])
    if not answer.is_code:
        return f"{comment}\n{name} = {wanted(answer).starter}"
    if answer.starter != "None":
        return f"{comment}\n{_skeleton(answer)}"
    escaped = summary.replace("\\", "\\\\").replace('"', '\\"')
    lines = textwrap.wrap(escaped, _WIDTH - 10)
    docstring = "\n    ".join(lines if len(lines) == 1 else [*lines, ""])
    if answer.kind == "class":
        return _class(answer, docstring)
    return (
        f"def {answer.name}({', '.join(answer.parameters)}):\n"
        f'    """{docstring}"""\n'
        "    raise NotImplementedError"
    )
