"""Reads otter's test cells, and gives each its share of the question's points."""

from __future__ import annotations

import ast
import re
from typing import Any

import yaml

from grader.importing import otter_solutions
from grader.importing.code import parsed
from grader.importing.points import points_of, rounded
from grader.importing.records import Cell, CellError, Test
from grader.submission.documents import clean_text

_CONFIG = re.compile(
    r"""(?is)\s*(?:\w\s*=\s*)?["']+\s*#\s*BEGIN\s*TEST\s*CONFIG[^\n]*\n"""
    r"""(?:(.*?)["']+;?\s*#\s*END\s*TEST\s*CONFIG[^\n]*\n?)?"""
)
_HEADER = re.compile(r"(?i)\s*#+\s*(hidden\s*)?test\b")
_UNSTATED = -1.0


def settings_in(text: str, cell: Cell) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(text)
    except yaml.YAMLError as error:
        problem = getattr(error, "problem", None) or error
        raise CellError(cell, f"its settings are not valid YAML: {problem}.") from error
    if not isinstance(settings, dict | None):
        raise CellError(cell, "its settings have to be lines such as `points: 2`.")
    return settings or {}


def has_header(cell: Cell) -> bool:
    """Whether this is a test in the older format, which has no block around its tests."""
    return cell.is_code and bool(_HEADER.match(cell.whole) or _CONFIG.match(cell.whole))


def is_hidden(cell: Cell) -> bool:
    return bool(re.match(r"(?i)\s*#.*\bhidden(\b|_?test)", cell.whole))


def read(cell: Cell, is_doctest: bool) -> Test:
    source, settings, hidden = cell.whole, {}, is_hidden(cell)
    if hidden or re.match(r"(?i)\s*#+\s*test\s*#*\s*\n", source):
        source = source.lstrip().partition("\n")[2]
    if config := _CONFIG.match(source):
        if config[1] is None:
            raise CellError(cell, "BEGIN TEST CONFIG has no END TEST CONFIG. Pair the markers.")
        source, settings = source[config.end() :], settings_in(config[1], cell)
    cell.whole = source.strip("\n") if is_doctest else _with_call(source)
    otter_solutions.cut(cell)
    cell.solved = "" if settings.get("hidden", hidden) else cell.blank or ""
    cell.role, cell.blank = "test", None
    points = settings.get("points")
    return Test(
        cell,
        _UNSTATED if points is None else points_of(points, cell),
        _saved_output(cell) if is_doctest else None,
        str(settings.get("success_message") or ""),
        str(settings.get("failure_message") or ""),
    )


def share_points(tests: list[Test], total: object, cell: Cell) -> None:
    """Tests that state no points share what is left of the total, or 1 if nothing has points."""
    if isinstance(total, dict):
        total = points_of(total.get("each", 1), cell) * len(tests)
    if isinstance(total, list):
        if len(total) != len(tests):
            raise CellError(cell, f"it gives {len(total)} points for {len(tests)} tests.")
        for test, points in zip(tests, total):
            test.points = _UNSTATED if points is None else points_of(points, cell)
        total = None
    stated = [test.points for test in tests if test.points != _UNSTATED]
    left = float(not sum(stated)) if total is None else points_of(total, cell) - sum(stated)
    if round(left, 4) < 0:
        raise CellError(cell, f"its tests are worth {sum(stated):g} points, more than {total}.")
    each = max(left, 0) / max(len(tests) - len(stated), 1)
    shares = rounded([each if test.points == _UNSTATED else test.points for test in tests])
    for test, share in zip(tests, shares):
        test.points = share


def _with_call(source: str) -> str:
    """otter calls the cell's function itself, with the globals that its parameters name."""
    match (parsed(source) or ast.Module([], [])).body:
        case [ast.FunctionDef() as function] | [ast.FunctionDef() as function, _]:
            names = [each.arg for each in function.args.args]
            given = ", ".join("globals()" if name == "env" else name for name in names)
            definition = "\n".join(source.split("\n")[: function.end_lineno]).strip("\n")
            return f"{definition}\n\n{function.name}({given})"
    return source


def _saved_output(cell: Cell) -> str:
    parts = []
    for output in cell.stored.get("outputs") or ():
        match output:
            case {"name": "stderr"} | {"output_type": "display_data"}:
                pass
            case {"text": text} | {"data": {"text/plain": text}}:
                parts.append("".join(map(str, text)))
    return clean_text("".join(parts)).rstrip("\n")
