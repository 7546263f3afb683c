"""Cuts a cell or file into passages, and lists the traits of each with their lines."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.similarity.code import structure
from grader.similarity.code.expressions import Formula, formulas_in
from grader.similarity.code.steps import Function, Steps
from grader.similarity.code.surface import read_line
from grader.submission import magics, repairs
from grader.submission.lexing import dedented, indentation
from grader.submission.newer_syntax import tree_of

_STATEMENT = re.compile(r"(?m)^(?=(?:async +)?def |class )")
_LONG_STRING = re.compile(r"""(?ms)^[ \t]*(?:\w+ *= *)?[rf]?("{3}|'{3}).*?(?:\1|\Z)""")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_MOST_REPAIRS = 4


@dataclass(slots=True)
class Found:
    """Traits, and the first and last of the lines that have them."""

    start: int
    end: int
    traits: Sequence[object]


class Passage(NamedTuple):
    """A function, or all of a piece that is outside its functions."""

    structure: list[Found]
    form: list[Found]
    wording: list[Found]


def passages(source: str) -> list[Passage]:
    lines = source.split("\n")
    statements = _statements(source)
    formulas = formulas_in(statements)
    outside = Steps(statements, (), formulas)
    found = [Passage(_structure(outside, keep_all=True), [], [])]
    owners = [found[0]] * len(lines)
    for function in outside.inner:
        found.append(passage := Passage(_function(function, formulas), [], []))
        start, end = function.lineno - 1, function.end_lineno or function.lineno
        while start and lines[start - 1].lstrip().startswith("#"):
            start -= 1
        owners[start:end] = [passage] * (end - start)
    prose, above = _lines_of_prose(source), ""
    # Padding between two lines does not part them.
    working = {step.start for passage in found for step in passage.structure}
    working.update(function.lineno for function in outside.inner)
    for number, (text, passage) in enumerate(zip(lines, owners), 1):
        form, wording = read_line(text, number in prose)
        if form:
            passage.form.append(Found(number, number, (("form", form), ("form", above, form))))
            above = form if number in working or not passage.structure else above
        if wording:
            passage.wording.append(Found(number, number, wording))
    for passage in found:
        # Common lines can make a rare whole.
        if forms := [each for each in passage.form if each.start in working][1:]:
            whole = ("forms", *sorted(str(each.traits[0]) for each in forms))
            passage.form.append(Found(forms[-1].start, forms[-1].end, [whole]))
    return [each for each in found if any(each)]


def _function(function: Function, formulas: Mapping[str, Formula]) -> list[Found]:
    found, waiting = [], [function]
    while waiting:
        tree = waiting.pop()
        parameters = (*tree.args.posonlyargs, *tree.args.args, *tree.args.kwonlyargs)
        steps = Steps(tree.body, [each.arg for each in parameters], formulas)
        for inner in steps.inner:
            steps.share(each.id for each in ast.walk(inner) if isinstance(each, ast.Name))
        found += _structure(steps, keep_all=False)
        waiting += steps.inner
    return found


def _structure(steps: Steps, keep_all: bool) -> list[Found]:
    return [Found(*step.lines, traits) for step, traits in structure.traits(steps.steps, keep_all)]


def _lines_of_prose(source: str) -> set[int]:
    numbers: set[int] = set()
    line, place = 1, 0
    for found in _LONG_STRING.finditer(source):
        line, place = line + source.count("\n", place, found.start()), found.start()
        numbers.update(range(line, line + found[0].count("\n") + 1))
    return numbers


def _statements(source: str) -> list[ast.stmt]:
    # Python ends a line at a lone carriage return too, which would shift the numbers.
    source = source.replace("\r", " ")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return tree_of(source).body
        except _UNPARSABLE:
            return list(_mended(magics.plain(dedented(repairs.retyped(source))).expandtabs(4)))


def _mended(source: str) -> Iterator[ast.stmt]:
    """Parses each definition alone, and gives up only the lines that Python refuses."""
    above = 0
    for part in _STATEMENT.split(source):
        lines = part.split("\n")
        for _attempt in range(_MOST_REPAIRS):
            try:
                yield from ast.increment_lineno(tree_of("\n".join(lines)), above).body
                break
            except _UNPARSABLE as error:
                _blank(lines, min(getattr(error, "lineno", None) or 1, len(lines)) - 1)
        above += len(lines) - 1


def _blank(lines: list[str], index: int) -> None:
    indent = indentation(lines[index])
    below = next((each for each in lines[index + 1 :] if each.strip()), "")
    if lines[index].strip() == "pass":
        lines[index] = ""
    elif len(indentation(below)) <= len(indent):
        lines[index] = f"{indent}pass"
    else:
        lines[index] = indent + ("def _():" if "def" in lines[index].split() else "if True:")
