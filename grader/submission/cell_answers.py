"""Finds the cells in which a student answered a question that a person marks."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence

from grader.submission.aligning import align
from grader.submission.blanks import blank_of
from grader.submission.documents import Cell
from grader.submission.exports import exported_cells
from grader.submission.furniture import bare, ends_a_question, is_closing, is_furniture
from grader.submission.parsing import Parsed
from grader.submission.program import Wanted
from grader.submission.tags import ANSWER, WRITTEN

# Where an exercise has no blank notebook, the handout marks the place of each answer with these.
PROMPT, BEGIN, END = "<!-- ANSWER {} -->", "# BEGIN ANSWER {}", "# END ANSWER {}"
_PLACEHOLDER = re.compile(
    r"(?im)^[ \t#*_]*(?:your (?:answer|code) here|votre (?:réponse|code) ici|\.\.\."
    r"|(?:type|write) your answer here, replacing this text|raise NotImplementedError(?:\(\))?"
    r"|(?:BEGIN|END) ANSWER \w+)[ \t.*_]*$"
)


def cells_of(parsed: Parsed, answer: Wanted) -> list[Cell]:
    """The student's own cells for this answer, in order. An untouched placeholder is not one."""
    cells = parsed.document.cells
    found = list(_between_comments(cells, answer.name)) or _under_prompt(cells, answer.name)
    if not answer.blank and not any(map(_has_work, found)):
        found = [c for c in cells if c.tags[:3] == (answer.exercise, WRITTEN, answer.name)]
    elif answer.blank and not found:
        blank, pairs = blank_of(answer.blank).cells, parsed.pairs
        if cells and not parsed.document.is_notebook:
            cells = tuple(exported_cells(cells[0].source))
            pairs = align(blank, cells)
        elif answer.blank != parsed.blank:
            pairs = {}
        places = (answer.exercise, WRITTEN, answer.name)
        own = (
            _by_alignment(blank, cells, pairs, n)
            for n, c in enumerate(blank)
            if c.tags[:3] == places
        )
        found = [cell for _index, cell in sorted(ChainMap(*own).items())] if pairs else []
    return [cell for cell in found if _has_work(cell)]


def _has_work(cell: Cell) -> bool:
    text = _PLACEHOLDER.sub("", cell.source if cell.is_code else bare(cell.source))
    return bool(text.strip(" \t\n\xa0"))


def _between_comments(cells: Sequence[Cell], name: str) -> Iterator[Cell]:
    """A module's answer. Without its last comment, it runs as far as the next exercise."""
    begin, end = (re.escape(each.format(name)) for each in (BEGIN, END))
    pattern = rf"(?ms)^{begin}[ \t]*\n(.*?)(?=^{end}\b|^# BEGIN ANSWER |^# -{{80}}|\Z)"
    for cell in cells:
        yield from (cell._replace(source=source) for source in re.findall(pattern, cell.source))


def _under_prompt(cells: Sequence[Cell], name: str) -> list[Cell]:
    found, mark, is_inside = [], PROMPT.format(name), False
    for cell in cells:
        if not cell.is_code and mark in cell.source:
            found.append(cell._replace(source=cell.source.partition(mark)[2]))
            is_inside = True
        elif "<!-- ANSWER " in cell.source or is_closing(cell):
            is_inside = False
        elif is_inside and not is_furniture(cell):
            found.append(cell)
    return found


def _by_alignment(
    blank: Sequence[Cell], cells: Sequence[Cell], pairs: Mapping[int, int], n: int
) -> dict[int, Cell]:
    """The student's cells, by index, that stand where the blank notebook has its cell `n`."""
    given = {m: blank[each] for each, m in pairs.items()}
    if n in pairs:
        top = max((m for m in given if m < pairs[n]), default=-1)
    else:
        top = next((pairs[each] for each in reversed(range(n)) if each in pairs), -1)
    middle = pairs.get(n, top)
    # Given code just below may be a skeleton to fill in, or may draw what the student computed.
    stops = (m for m, cell in given.items() if m > middle and (cell.tags.role or not cell.is_code))
    near, far = _below(cells, middle + 1, min(stops, default=len(cells)))
    untouched = {m for m in given if cells[m].source.split() == given[m].source.split()}
    drawing = {m: cells[m] for m in near if m in untouched and "image/" in str(cells[m].outputs)}
    near, far = [m for m in near if m not in untouched], [m for m in far if m not in given]
    role_above = given[top].tags.role if top in given else ANSWER
    if n in pairs:
        # What was added below another answer is part of that one.
        above = [] if role_above == WRITTEN else [*range(top + 1, middle)]
        if role_above == ANSWER or n - 1 not in pairs:
            above = [m for m in above if cells[m].is_code == blank[n].is_code]
        near += [*above, middle]
    elif n - 1 not in pairs:
        # The question is gone too, so only the cell below can vouch for the place.
        is_vouched = n + 1 in pairs and role_above != WRITTEN
        near, far = [m for m in near if is_vouched and not cells[m].is_code], []
    own = _own(cells, near, blank[n]) or _own(cells, far, blank[n])
    if own or top not in given:
        return own and own | drawing
    return _typed_into(given[top], cells, top)


def _below(cells: Sequence[Cell], start: int, end: int) -> tuple[list[int], list[int]]:
    """The cells up to the end of the question, and those from there to the next given one."""
    closing = next((m for m in range(start, end) if is_closing(cells[m])), end)
    stop = next((m for m in range(start, closing) if ends_a_question(cells[m])), closing)
    # The text just above a cell for handing in explains that cell.
    is_explained = closing < end and cells[closing].is_code
    return [*range(start, stop)], [*range(stop, closing - is_explained)]


def _own(cells: Sequence[Cell], indexes: Sequence[int], placeholder: Cell) -> dict[int, Cell]:
    blank = "".join(bare(placeholder.source).split())
    return {
        m: cells[m]
        if cells[m].is_code
        else cells[m]._replace(source=_without_placeholder(cells[m]))
        for m in indexes
        if _has_work(cells[m]) and "".join(bare(cells[m].source).split()) != blank
        if not (cells[m].is_code and ends_a_question(cells[m]))
    }


def _without_placeholder(cell: Cell) -> str:
    return _PLACEHOLDER.sub("", bare(cell.source))


def _typed_into(question: Cell, cells: Sequence[Cell], index: int) -> dict[int, Cell]:
    """What follows the question in its own cell."""
    asked, text = bare(question.source), bare(cells[index].source)
    if question.is_code or question.tags.role or not asked or asked not in text:
        return {}
    return {index: cells[index]._replace(source=text.partition(asked)[2])}
