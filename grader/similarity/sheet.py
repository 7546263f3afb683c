"""pairs.csv: one row for each pair of students, likeliest first."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import product

from grader.classroom.sheets import TextFormat, as_text, number_text, to_csv
from grader.similarity.comparison import Comparison
from grader.similarity.records import KINDS, Finding, Work

PAIRS = "pairs.csv"
FIRST = ("student_a", "student_b", "score")


def pairs_csv(comparison: Comparison, page: Callable[[Finding], str] = lambda _pair: "") -> bytes:
    # Scripts read this file, and to many of them a byte-order mark is part of the first title.
    return to_csv(_rows(comparison, page), TextFormat(bom=False))


def _rows(comparison: Comparison, page: Callable[[Finding], str]) -> Iterator[list[str]]:
    yield [*FIRST, "stands_out", *KINDS, "name_a", "name_b", "b_is_from", "page"]
    taken = {student.label for work in comparison.works for student in work.students}
    for finding in comparison.findings:
        first, second, points = finding
        origin = "reference" if second.reference else second.earlier or "class"
        for ours, theirs in product(_people(first, taken), _people(second, taken)):
            yield [
                as_text(ours[0]),
                as_text(theirs[0]),
                number_text(finding.score),
                "yes" if finding.stands_out else "no",
                *(number_text(points.get(kind, 0)) for kind in KINDS),
                *map(as_text, (ours[1], theirs[1], origin)),
                page(finding),
            ]


def _people(work: Work, taken: Collection[str]) -> list[tuple[str, str]]:
    """Each id and name. An earlier student must not be taken for one of this class."""
    if work.reference:
        return [(f"reference/{work.reference}", "")]
    return [
        (f"{work.earlier}/" * bool(work.earlier and each.label in taken) + each.label, each.name)
        for each in work.students
    ]
