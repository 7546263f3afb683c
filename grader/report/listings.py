"""Lay out the student's own code and variables, with what to draw attention to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from grader.i18n import translator
from grader.result import Location, Replay, Step, Suspect, Variable

_ = translator(__file__)
_LINES_AROUND = 6


class Line(NamedTuple):
    """One line of a listing. It has a `heading` if it begins a cell or a file, or follows a gap."""

    key: str
    number: int
    indent: str
    text: str
    is_suspect: bool
    heading: str


class Scope(NamedTuple):
    """The variables of one function, each with whether it changed since the step before."""

    title: str
    variables: list[tuple[Variable, bool]]


def key(at: Location | Suspect | None) -> str:
    return f"{at.file}:{at.cell}:{at.line}" if at else ""


def lines(code: Sequence[Location], suspects: Sequence[Suspect] = ()) -> Iterator[Line]:
    marked = set(map(key, suspects))
    for before, at in zip([None, *code], code):
        heading = at.file if at.cell is None else _("Cell {cell}", cell=at.cell)
        if before and (before.file, before.cell) == (at.file, at.cell):
            heading = "⋯" if at.line != before.line + 1 else ""
        source = at.source.expandtabs(4)
        text = source.lstrip(" ")
        indent = source.removesuffix(text)
        yield Line(key(at), at.line, indent, text, key(at) in marked, heading)


def around(code: Sequence[Location], at: Location | None) -> Sequence[Location]:
    """As many lines at every step, so that what is below them stays in place."""
    keys, size = list(map(key, code)), 2 * _LINES_AROUND + 1
    index = keys.index(key(at)) if key(at) in keys else 0
    first = max(0, min(index - _LINES_AROUND, len(code) - size))
    return code[first : first + size]


def scopes(replay: Replay, step: Step) -> Iterator[Scope]:
    index = next(n for n, each in enumerate(replay.steps) if each is step)
    before = next((each.variables for each in replay.steps[:index][::-1] if each.line), None)
    for function, variables in groupby(step.variables, lambda each: each.function):
        title = _("In {function}", function=function) if function else _("Global")
        yield Scope(title, [(v, before is not None and v not in before) for v in variables])


def marked_line(suspect: Suspect) -> str:
    return next((at.source.strip() for at in suspect.code if key(at) == key(suspect)), "")


def diff_lines(edit: str) -> Iterator[tuple[str, str]]:
    """Each line of a diff, after its kind."""
    for line in edit.splitlines():
        is_heading = line.startswith(("--- ", "+++ ", "@@"))
        yield "" if is_heading else {"+": "added", "-": "removed"}.get(line[:1], ""), line
