"""Reads a notebook written for nbgrader, or one that has its markers and no metadata."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

from grader.i18n import translator
from grader.importing import regions
from grader.importing.attachments import attachment_in
from grader.importing.code import asserts, defined_names, pieces_of, used_names
from grader.importing.points import points_of, rubric
from grader.importing.records import Cell, Notebook, Question, Test, Written
from grader.submission.lexing import indentation

_ = translator(__file__)

AUTOTEST = re.compile(r"(?m)^([ \t]*)#.*?(HASHED\s+)?AUTOTEST\b(.*)$")
_OWN_MARKER = re.compile(
    r"""(?m)^c\.\w+\.(begin|end)_(solution|test|mark_scheme)_delimeter *= *(["'])(.+?)\3"""
)
_REGIONS = {"solution": regions.SOLUTION, "test": regions.HIDDEN, "mark_scheme": regions.SCHEME}
_POINTS = re.compile(r"(?im)^[ \t]*(?:#+|<!--) *points?\s*: *(\S+?) *(?:-->)?[ \t]*$\n?")


class _Flags(NamedTuple):
    """What nbgrader's toolbar says of a cell. A solution with points is marked by hand."""

    is_solution: bool = False
    is_test: bool = False
    is_task: bool = False
    points: float = 0.0


def metadata_of(cell: Cell) -> dict[str, Any]:
    found = cell.stored.get("metadata", {}).get("nbgrader")
    return found if isinstance(found, dict) else {}


def is_marked(cell: Cell) -> bool:
    return any(map(metadata_of(cell).get, ("grade", "solution", "task")))


def apply_own_markers(cells: list[Cell], folder: Path) -> None:
    """A course may name its own markers in nbgrader_config.py, which is read and never run."""
    configs = (each / "nbgrader_config.py" for each in (folder, *folder.parents[:2]))
    for config in filter(Path.is_file, configs):
        for edge, region, _quote, own in _OWN_MARKER.findall(config.read_text("utf-8", "replace")):
            marker = f"### {edge.upper()} {_REGIONS[region]}"
            for cell in cells:
                lines = cell.whole.split("\n")
                cell.whole = "\n".join(
                    indentation(each) + marker if own in each else each for each in lines
                )


def read(cells: list[Cell]) -> Notebook:
    notebook = Notebook("nbgrader" if any(map(is_marked, cells)) else "plain")
    found = {cell: regions.cut(cell, stub(cell)) for cell in cells}
    if notebook.tool == "plain":
        flags = _guessed_flags(found)
    else:
        flags = {cell: _flags(cell) for cell in cells}
    for cell in cells:
        if not _answers_a_task(notebook, cell, flags[cell]):
            _add(notebook, cell, flags[cell], found[cell])
    for question in notebook.questions:
        if not question.tests and not question.written:
            notebook.remark(question.cells[0], "No test follows this solution: it earns no points.")
    notebook.questions = [each for each in notebook.questions if each.tests or each.written]
    return notebook


def stub(cell: Cell) -> str:
    if cell.is_code:
        return "# " + _("YOUR CODE HERE") + "\nraise NotImplementedError()"
    return _("YOUR ANSWER HERE")


def _flags(cell: Cell) -> _Flags:
    metadata = metadata_of(cell)
    grade, solution, task = (bool(metadata.get(key)) for key in ("grade", "solution", "task"))
    points = points_of(metadata.get("points") or 0, cell) if grade or task else 0
    if grade and not solution and not cell.is_code:  # nbgrader leaves its score to a person
        return _Flags(is_task=True, points=points)
    return _Flags(solution, grade and not solution and not task, task, points)


def _guessed_flags(found: dict[Cell, set[str]]) -> dict[Cell, _Flags]:
    """The flags that a notebook without metadata would have had."""
    flags: dict[Cell, _Flags] = {}
    solved: dict[str, set[Cell]] = {}  # for each name, the solutions that it comes from
    tested: set[Cell] = set()
    follows_one = False
    stated = {cell: _stated_points(cell) for cell in found}
    for cell, has in found.items():
        pieces = pieces_of(cell.whole) if cell.is_code else []
        snippets = " ".join(each[3] for each in AUTOTEST.finditer(cell.whole) if cell.is_code)
        used = used_names(pieces) | set(re.findall(r"\w+", snippets))
        sources = {each for name in used for each in solved.get(name, ())}
        points = 1.0 if stated[cell] is None else stated[cell] or 0.0
        is_declared = regions.HIDDEN in has or stated[cell] is not None or bool(snippets)
        is_declared |= attachment_in(cell) is not None
        if regions.SOLUTION in has:
            flags[cell] = _Flags(is_solution=True, points=points)
            sources.add(cell)
        elif cell.is_code and (is_declared or ((sources or follows_one) and asserts(pieces))):
            flags[cell] = _Flags(is_test=True, points=points)
            tested |= sources or set([each for each in flags if flags[each].is_solution][-1:])
        else:
            is_task = bool(cell.mark_scheme) or stated[cell] is not None
            flags[cell] = _Flags(is_task=is_task, points=points * is_task)
        solved |= dict.fromkeys(defined_names(pieces), sources)
        follows_one = cell.is_code and (flags[cell].is_solution or flags[cell].is_test)
    for cell in tested:
        if cell.is_code and stated[cell] is None and not cell.mark_scheme:
            flags[cell] = _Flags(is_solution=True)
    return flags


def _stated_points(cell: Cell) -> float | None:
    if not (stated := _POINTS.search(f"{cell.whole}\n{cell.mark_scheme}")):
        return None
    if not cell.is_code:  # where it would be a heading
        cell.blank, cell.solved = (
            _POINTS.sub("", each or "") for each in (cell.blank, cell.solved)
        )
        cell.whole = cell.solved
    cell.mark_scheme = _POINTS.sub("", cell.mark_scheme)
    return points_of(stated[1], cell)


def _add(notebook: Notebook, cell: Cell, flags: _Flags, has: set[str]) -> None:
    """An exercise is a run of solution cells with the tests that follow."""
    notebook.cells.append(cell)
    cell.label = str(metadata_of(cell).get("grade_id") or "")
    cell.is_locked = bool(metadata_of(cell).get("locked"))
    _list_strays(notebook, cell, flags, has)
    model = cell.solved if flags.is_solution or regions.SOLUTION in has else ""
    if flags.is_test:
        cell.role, cell.solved = "test", cell.blank or ""
        if not notebook.questions or _has_moved_on(notebook):
            notebook.questions.append(Question())
        notebook.questions[-1].cells.append(cell)
        notebook.questions[-1].tests.append(Test(cell, round(flags.points, 4)))
        return
    if flags.is_solution:
        cell.role = "answer"
        cell.blank = cell.blank if regions.SOLUTION in has else stub(cell)
    if not flags.points and not (flags.is_solution and cell.is_code):
        return
    question = _open_question(notebook, flags.points > 0)
    question.cells.append(cell)
    question.label = question.label or cell.label
    if flags.points:
        criteria = rubric(flags.points, cell.mark_scheme, model)
        if not flags.is_solution:
            cell = Cell(cell.number, "markdown", "", "", "", "answer", cell.label)
            notebook.cells.append(cell)
            question.cells.append(cell)
        question.written.append(Written([cell], criteria, model))


def _has_moved_on(notebook: Notebook) -> bool:
    """Whether given code has changed what the last tests read. An exercise has just one state."""
    tests = [test.cell for test in notebook.questions[-1].tests]
    since = notebook.cells[notebook.cells.index(tests[-1]) + 1 : -1] if tests else []
    changed = defined_names(p for cell in since if cell.is_code for p in pieces_of(cell.whole))
    return any(used_names(pieces_of(cell.whole)) & changed for cell in tests)


def _answers_a_task(notebook: Notebook, cell: Cell, flags: _Flags) -> bool:
    """An empty cell below a task is where its answer goes, so ours takes that cell's type."""
    last = notebook.cells[-1] if notebook.cells else None
    if not last or last.stored or flags != _Flags() or cell.whole.strip() or cell.kind == "raw":
        return False
    last.kind, last.stored = cell.kind, cell.stored
    return True


def _open_question(notebook: Notebook, is_manual: bool) -> Question:
    """The question that the next solution cell belongs to."""
    last = notebook.questions[-1] if notebook.questions else None
    if last and not any(each.answer_cells for each in notebook.questions):  # only tests so far
        return last
    is_waiting = last and not last.tests and len(last.answer_cells) > len(last.written)
    if not last or not is_waiting or (is_manual and last.written):
        notebook.questions.append(Question())
    return notebook.questions[-1]


def _list_strays(notebook: Notebook, cell: Cell, flags: _Flags, has: set[str]) -> None:
    if regions.SOLUTION in has and not (flags.is_solution or flags.is_task or flags.is_test):
        notebook.remark(cell, "This is no solution cell. Its solution is withheld, and not marked.")
    if regions.HIDDEN in has and not flags.is_test:
        notebook.remark(
            cell, "This is no test cell. Its hidden tests are withheld, and earn nothing."
        )
    if regions.SCHEME in has and (flags.is_test or not flags.points):
        notebook.remark(cell, "This cell is not marked by hand, so its mark scheme is left out.")
    if (flags.is_task or (flags.is_solution and not cell.is_code)) and not flags.points:
        notebook.remark(cell, "This answer is worth no points, so it is not collected for marking.")
