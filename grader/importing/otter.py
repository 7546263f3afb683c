"""Reads a notebook written for otter, in its current format or in the one before version 4."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.i18n import translator
from grader.importing import otter_solutions, otter_tests
from grader.importing.code import DEFINITIONS, defined_names, pieces_of, used_names
from grader.importing.otter_tests import settings_in
from grader.importing.points import points_of, rubric
from grader.importing.records import Cell, CellError, Notebook, Question, Written
from grader.submission.magics import cell_magic

_ = translator(__file__)

_DELIMITER = re.compile(r"(?i)\s*#\s*(begin|end)\s+(question|prompt|solution|tests)\b")
_CONFIG = re.compile(r"(?i)\s*#\s*assignment\s+config")
_FENCED = re.compile(r"(?ms)^[ \t]*```otter[ \t]*\n(.*?)^[ \t]*```[ \t]*$")
_OLD_BLOCK = re.compile(r"(?ms)^ *```\w* *\n *BEGIN (QUESTION|ASSIGNMENT) *\n(.*?)^ *``` *$")
_OLD_SOLUTION = re.compile(r"(?im)^\s*(<strong>|<b>|\*\*)solution *:?(</strong>|</b>|\*\*)")
_IGNORED = re.compile(r"(?i)\s*#+\s*ignore\s*#*\s*(\n|$)|#\s*ignore\b")
_DRAWS = re.compile(r"\brand|\b(sample|shuffle|choices?|rvs|sample_\w+|train_test_split)\(")
_OWN_CALL = re.compile(
    r"(?m)^(import otter\b|\w+ *= *otter\.Notebook\(.*\)|grader\.(check|check_all|export)\(.*\))"
    r"[ \t;]*$\n?"
)


@dataclass
class _Block:
    """A question as the notebook lays it out: each cell with the part that it stands in."""

    opening: Cell
    settings: dict[str, Any]
    cells: list[tuple[str, Cell]] = field(default_factory=list)


def is_otters(cells: list[Cell]) -> bool:
    parts = (cell for each in cells for cell in _unfenced(each))
    return any("QUESTION" in (_delimiter(cell) or ()) or _old_block(cell) for cell in parts)


def read(cells: list[Cell], folder: Path) -> Notebook:
    notebook, settings = Notebook("otter"), dict[str, Any]()
    cells = [cell for each in cells for cell in _unfenced(each)]
    for cell in cells:
        if (ignored := _IGNORED.match(cell.whole)) and ignored[1] is None:
            notebook.remark(cell, "It opens with `# ignore`, so it is left out, as otter does.")
    cells = [cell for cell in cells if not _IGNORED.match(cell.whole)]
    for cell in list(cells):
        old = _old_block(cell)
        if old and old[1] == "ASSIGNMENT":
            settings |= settings_in(old[2], cell)
        elif cell.kind != "markdown" and _CONFIG.match(cell.whole):
            settings |= settings_in(cell.whole, cell)
        else:
            continue
        cells.remove(cell)
        if (named := folder / str(settings.get("config_file"))).is_file():
            settings = settings_in(named.read_text("utf-8-sig"), cell) | settings
    _take_settings(notebook, settings, cells, folder)
    is_doctest = _setting(settings, "tests", "ok_format") is not False
    for part in _blocks(cells) if any(map(_delimiter, cells)) else _old_blocks(cells):
        if isinstance(part, _Block):
            _add_question(notebook, part, is_doctest)
        elif not part.is_code and not any(map(_delimiter, cells)) and _is_old_solution(part):
            notebook.remark(
                part, "This solution is in no question. It is withheld, and not marked."
            )
        elif otter_tests.has_header(part) and otter_tests.is_hidden(part):
            notebook.remark(part, "This hidden test is in no question, so it is left out.")
        else:
            _add_cell(notebook, part)
    seed = _setting(settings, "generate", "seed") or settings.get("seed")
    if isinstance(seed, int):
        _seed_cells(notebook, seed)
    return notebook


def _seed_cells(notebook: Notebook, seed: int) -> None:
    """otter seeds each cell as it grades. Here the cells that draw numbers say so themselves."""
    drawing: set[str] = set()
    code = [cell for cell in notebook.cells if cell.is_code and cell.blank is not None]
    line = f"import random as _random; _random.seed({seed})\n"
    if any(re.search(r"numpy|pandas|scipy|sklearn|datascience", cell.whole) for cell in code):
        line += f"import numpy as _numpy; _numpy.random.seed({seed})\n"
    for cell in code:
        pieces = [
            piece
            for piece in pieces_of(cell.solved)
            if _DRAWS.search(piece.source) or used_names([piece]) & drawing
        ]
        defined = [piece for piece in pieces if isinstance(piece.node, DEFINITIONS)]
        drawing |= defined_names(defined)
        draws = any(each.scope.now.calls for each in pieces) or any(
            each.scope.now.reads & drawing for each in pieces_of(cell.solved)
        )
        if draws and ".seed(" not in (cell.blank or "") and not cell_magic(cell.whole):
            cell.whole, cell.solved = line + cell.whole, line + cell.solved
            cell.blank = f"{line}{cell.blank}"
            notebook.remark(cell, f"It now opens with your seed, {seed}, which students can read.")


def _unfenced(cell: Cell) -> Iterator[Cell]:
    """A fenced `otter` block in a text cell stands for a raw cell."""
    if cell.kind != "markdown" or not re.search(r"(?m)^\s*```otter\s*$", cell.whole):
        yield cell
        return
    for index, text in enumerate(_FENCED.split(cell.whole)):
        if "```otter" in text:
            raise CellError(cell, "a ```otter block is not closed.")
        if text := text.strip("\n"):
            yield replace(cell, kind=("markdown", "raw")[index % 2], whole=text)


def _delimiter(cell: Cell) -> tuple[str, str] | None:
    """A delimiter counts in any type of cell, as long as only settings follow it there."""
    found = _DELIMITER.match(cell.whole)
    if not found:
        return None
    rest = cell.whole[found.end() :].strip()
    is_alone = not rest or (found[2].lower() == "question" and re.match(r"\w+ *:", rest))
    return (found[1].upper(), found[2].upper()) if cell.kind == "raw" or is_alone else None


def _old_block(cell: Cell) -> re.Match[str] | None:
    return _OLD_BLOCK.search(cell.whole) if cell.kind == "markdown" else None


def _is_old_solution(cell: Cell) -> bool:
    return cell.kind == "markdown" and bool(_OLD_SOLUTION.search(cell.whole))


def _blocks(cells: list[Cell]) -> Iterator[Cell | _Block]:
    opened: list[tuple[str, Cell]] = []
    for cell in cells:
        edge, part = _delimiter(cell) or ("", "")
        if edge == "BEGIN":
            if len(opened) != (part != "QUESTION"):
                place = "is in no question"
                if opened:
                    place = f"comes before the END {opened[-1][0]} of cell {opened[-1][1].number}"
                raise CellError(cell, f"BEGIN {part} {place}. Pair the markers.")
            if not opened:
                block = _Block(cell, settings_in(cell.whole, cell))
            opened.append((part, cell))
        elif edge == "END":
            if part not in dict(opened):
                raise CellError(cell, f"END {part} has no BEGIN {part}. Pair the markers.")
            if part != opened[-1][0]:
                break
            opened.pop()
            if not opened:
                yield block
        elif opened:
            block.cells.append((opened[-1][0], cell))
        else:
            yield cell
    if opened:
        part, cell = opened[-1]
        raise CellError(cell, f"BEGIN {part} has no END {part}. Pair the markers.")


def _old_blocks(cells: list[Cell]) -> Iterator[Cell | _Block]:
    """There, a question is its text, perhaps a prompt, one solution cell, and then its tests."""
    block = None
    for cell in cells:
        opening = _old_block(cell)
        is_solved = block and block.cells[-1][0] in ("SOLUTION", "TESTS")
        goes_on = otter_tests.has_header(cell) or _is_old_solution(cell)
        if block and (opening or (is_solved and not goes_on)):
            yield block
            block = None
        if opening:
            block = _Block(cell, settings_in(opening[2], cell), [("QUESTION", cell)])
            cell.whole = cell.whole.replace(opening[0], "").strip()
            if solution := _OLD_SOLUTION.search(cell.whole):
                block.cells.append(
                    ("SOLUTION", replace(cell, whole=cell.whole[solution.start() :]))
                )
                cell.whole = cell.whole[: solution.start()]
        elif not block:
            yield cell
        elif otter_tests.has_header(cell):
            block.cells.append(("TESTS", cell))
        elif cell.is_code or _is_old_solution(cell):
            block.cells.append(("SOLUTION", cell))
        else:
            block.cells.append(("PROMPT" if block.settings.get("manual") else "QUESTION", cell))
    if block:
        yield block


def _add_cell(notebook: Notebook, cell: Cell) -> None:
    if cell.is_code and _OWN_CALL.search(cell.whole):
        cell.whole = _OWN_CALL.sub("", cell.whole)
        notebook.remark(cell, "Its calls of otter are left out. The handout has cells of its own.")
    if cell.is_code and re.search(r"\botter\.\w", cell.whole):
        notebook.remark(cell, "It uses otter or one of its plugins, which will not run here.")
    if otter_solutions.cut(cell):
        notebook.remark(cell, "Its `# SEED` line is handed out, so that students get your numbers.")
    notebook.cells.append(cell)


def _add_question(notebook: Notebook, block: _Block, is_doctest: bool) -> None:
    question = Question(label=str(block.settings.get("name") or ""))
    question.all_or_nothing = bool(block.settings.get("all_or_nothing"))
    question.forbidden = _listed(block.settings, "forbidden")
    is_manual, total = bool(block.settings.get("manual")), block.settings.get("points")
    has_prompt = any(part == "PROMPT" for part, _cell in block.cells)
    first, models = len(notebook.cells), []
    for part, cell in block.cells:
        if part == "TESTS":
            if not cell.is_code:
                notebook.remark(cell, "This text stands among the tests, so it is left out.")
            elif cell.whole.strip():
                question.tests.append(otter_tests.read(cell, is_doctest))
                notebook.cells.append(cell)
            continue
        _add_cell(notebook, cell)
        tags = cell.stored.get("metadata", {}).get("tags") or ()
        if part == "SOLUTION" and not cell.is_code and "otter_include" not in tags:
            models.append(cell.whole)
            cell.blank = None
            if is_manual and not has_prompt:
                cell.blank, cell.role, has_prompt = _("YOUR ANSWER HERE"), "answer", True
        elif part == "PROMPT" or (
            cell.is_code and (part == "SOLUTION" or cell.blank != cell.solved)
        ):
            cell.role = "answer"
    question.cells = notebook.cells[first:]
    for cell in question.cells:
        cell.label = question.label
    code = [cell for cell in question.answer_cells if cell.is_code]
    if all(cell.blank == cell.solved for cell in code):
        unmarked = [cell for part, cell in block.cells if part == "SOLUTION" and cell.is_code]
        is_the_answer = len(code) > len(unmarked) or (is_manual and not has_prompt)
        for cell in unmarked:
            cell.blank = "..." if is_the_answer else cell.blank
            outcome = "all of it is withheld" if is_the_answer else "students get it all"
            notebook.remark(cell, f"No line is marked as a solution, so {outcome}.")
    if question.tests:
        otter_tests.share_points(question.tests, total, block.opening)
    if is_manual or (total and not question.tests):
        _mark_by_hand(notebook, question, block, "\n\n".join(models))
    if question.tests or question.written:
        notebook.questions.append(question)
    else:
        notebook.remark(
            block.opening, "This question has neither tests nor points to mark by hand."
        )


def _mark_by_hand(notebook: Notebook, question: Question, block: _Block, model: str) -> None:
    total = block.settings.get("points")
    if total is None or isinstance(total, list | dict):
        total = 1
        notebook.remark(block.opening, "This question states no points. Its mark is out of 1.")
    points = points_of(total, block.opening)
    tested = sum(test.points for test in question.tests)
    if round(points - tested, 4) > 0:
        points -= tested
    elif tested:
        notebook.remark(
            block.opening, f"Its tests earn {tested:g}, and a person gives {points:g} more."
        )
    if not points:
        return
    if not question.answer_cells:
        cell = Cell(block.opening.number, "markdown", "", "", "", "answer", question.label)
        notebook.cells.append(cell)
        question.cells.append(cell)
    cells = question.answer_cells
    # A cell that only runs the answer is not worth a mark of its own.
    cells = [each for each in cells if not each.is_code or each.blank != each.solved] or cells
    model = "\n\n".join([*(cell.solved for cell in cells if cell.is_code), model]).strip()
    scheme = "\n".join(cell.mark_scheme for cell in question.cells).strip()
    question.written.append(Written(cells, rubric(points, scheme, model), model))


def _setting(settings: object, *keys: str) -> Any:
    for key in keys:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings


def _listed(settings: object, *keys: str) -> list[str]:
    value = _setting(settings, *keys) or []
    return [*map(str, value if isinstance(value, list) else [value])]


def _take_settings(
    notebook: Notebook, settings: dict[str, Any], cells: list[Cell], folder: Path
) -> None:
    listed = partial(_listed, settings)
    notebook.files = listed("files") + listed("student_files")
    notebook.hidden_files = listed("autograder_files") + listed("generate", "files")
    for entry in listed("requirements"):
        if (folder / entry).is_file():
            notebook.requirements += (folder / entry).read_text("utf-8-sig", "replace").splitlines()
        elif entry.endswith(".txt"):
            notebook.remark(None, f"The requirements file {entry} is missing.")
        else:
            notebook.requirements.append(entry)
    name, seed = (_setting(settings, "seed", key) for key in ("variable", "autograder_value"))
    assignment = re.compile(rf"(?m)^([ \t]*{re.escape(str(name))} *= *)\d+")
    if isinstance(seed, int) and any(assignment.search(cell.whole) for cell in cells):
        for cell in cells:
            cell.whole = assignment.sub(rf"\g<1>{seed}", cell.whole)
        notebook.remark(
            None, f"Students get {name} = {seed} too: their code runs as they wrote it."
        )
    unused = [key for key in ("plugins", "environment") if settings.get(key)]
    scoring = ("points_possible", "score_threshold", "points", "threshold", "plugins")
    unused += [f"generate.{key}" for key in scoring if _setting(settings, "generate", key)]
    if unused:
        notebook.remark(
            None, f"These settings of otter's have no effect here: {', '.join(unused)}."
        )
