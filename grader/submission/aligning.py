"""Tells which of a student's cells is which cell of the blank notebook.

Students add, edit, copy, move and delete cells, and their editors drop metadata. So cells that are
word for word the same are paired first, and the rest by their likeness, in order.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from grader.submission.documents import Cell
from grader.submission.furniture import bare, is_furniture
from grader.submission.tags import ANSWER, TEST, WRITTEN

_BY_TAGS, _ALIKE, _ALIKE_FOR_A_TEST, _BY_PLACE = 2.0, 0.5, 0.8, 0.1
_MOST_COMPARISONS = 250_000


class _Features(NamedTuple):
    cell: Cell
    text: str
    words: frozenset[str]
    is_furniture: bool

    @classmethod
    def of(cls, cell: Cell) -> _Features:
        source = cell.source if cell.is_code else bare(cell.source)
        words = frozenset(re.findall(r"\w+", source))
        return cls(cell, "".join(source.split()), words, is_furniture(cell))


def align(blank: Sequence[Cell], cells: Sequence[Cell]) -> dict[int, int]:
    """For each cell of the blank notebook that the student still has, the index of their cell."""
    ours, theirs = ([*map(_Features.of, each)] for each in (blank, cells))
    anchors = list(_anchors(ours, theirs))
    pairs, by_place = dict(anchors), dict[int, int]()
    for (top, first), (end, last) in pairwise([(-1, -1), *anchors, (len(ours), len(theirs))]):
        for n, m, likeness in _best_pairs(ours[top + 1 : end], theirs[first + 1 : last]):
            (pairs if likeness >= _ALIKE else by_place)[top + 1 + n] = first + 1 + m
    pairs |= _moved(ours, theirs, pairs)
    # A place means nothing in a notebook that was written from scratch.
    taken = set(pairs.values())
    for n, m in by_place.items():
        if n not in pairs and m not in taken and (n - 1 in pairs or n + 1 in pairs):
            pairs[n] = m
    return dict(sorted(pairs.items()))


def has_tags_of(blank: Cell, cell: Cell) -> bool:
    ours, theirs = blank.tags, cell.tags
    if theirs.exercise:
        return bool(ours.role or ours.label) and ours[:4] == theirs[:4]
    return bool(ours.label) and ours.label == theirs.label and bool(ours.role) == bool(theirs.role)


def _anchors(ours: Sequence[_Features], theirs: Sequence[_Features]) -> Iterator[tuple[int, int]]:
    """Pairs the given cells that are the same on both sides, and stand only once on each."""

    def keys(cells: Sequence[_Features]) -> list[object]:
        counts = Counter(each.text for each in cells)
        return [each.text if each.words and counts[each.text] == 1 else object() for each in cells]

    is_given = (each.cell.tags.role not in (ANSWER, WRITTEN) for each in ours)
    given = [key if kept else object() for key, kept in zip(keys(ours), is_given)]
    for n, m, size in SequenceMatcher(None, given, keys(theirs), False).get_matching_blocks():
        yield from ((n + step, m + step) for step in range(size))


def _best_pairs(
    ours: Sequence[_Features], theirs: Sequence[_Features]
) -> Iterator[tuple[int, int, float]]:
    """The pairs, in order, whose likenesses have the largest sum. In a tie, earlier cells win."""
    theirs = theirs[: _MOST_COMPARISONS // max(len(ours), 1)]
    likeness = [[_likeness(one, other) for other in theirs] for one in ours]
    best = [[0.0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for n in reversed(range(len(ours))):
        for m in reversed(range(len(theirs))):
            best[n][m] = max(best[n + 1][m + 1] + likeness[n][m], best[n + 1][m], best[n][m + 1])
    n = m = 0
    while n < len(ours) and m < len(theirs):
        if likeness[n][m] and best[n][m] == best[n + 1][m + 1] + likeness[n][m]:
            yield n, m, likeness[n][m]
            n, m = n + 1, m + 1
        elif best[n][m] == best[n][m + 1]:
            m += 1
        else:
            n += 1


def _likeness(ours: _Features, theirs: _Features) -> float:
    shared, role = len(ours.words & theirs.words), ours.cell.tags.role
    overlap = 2 * shared / (len(ours.words) + len(theirs.words) or 1)
    if has_tags_of(ours.cell, theirs.cell):
        return _BY_TAGS + overlap
    if ours.cell.is_code != theirs.cell.is_code or (theirs.is_furniture and overlap < _ALIKE):
        return 0.0
    if role in (ANSWER, WRITTEN):
        # Every notebook has the same placeholders, so only a skeleton of its own is evidence.
        is_evidence = overlap >= _ALIKE and role == ANSWER and "def " in ours.cell.source
        return overlap if is_evidence else _BY_PLACE * (1 + overlap)
    if not ours.cell.is_code and len(ours.words) > 3 and ours.text in theirs.text:
        return max(overlap, _ALIKE)  # the answer was typed below the question
    return overlap if overlap >= (_ALIKE_FOR_A_TEST if role == TEST else _ALIKE) else 0.0


def _moved(
    ours: Sequence[_Features], theirs: Sequence[_Features], pairs: dict[int, int]
) -> dict[int, int]:
    free = sorted(set(range(len(theirs))) - set(pairs.values()))
    moved = {}
    for n, one in enumerate(ours):
        is_given = one.cell.tags.role not in (ANSWER, WRITTEN) and len(one.words) > 1
        for m in free if n not in pairs else ():
            if has_tags_of(one.cell, theirs[m].cell) or (is_given and one.text == theirs[m].text):
                moved[n] = m
                free.remove(m)
                break
    return moved
