"""The work that is compared, and what a comparison finds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from grader.classroom.gradebook import Attempt, ClassBook, Student

# Every kind of evidence is scaled so that this score is more than honest work tends to reach.
STANDS_OUT = 10.0
Kind = Literal["code", "prose", "bugs", "personal"]
KINDS: dict[Kind, str] = {
    "code": "Code",
    "prose": "Prose",
    "bugs": "Same bug",
    "personal": "Personal answers",
}


class Earlier(NamedTuple):
    """Another class to compare with, and what to call it."""

    name: str
    book: ClassBook


class Piece(NamedTuple):
    """A cell or a module."""

    file: str
    cell: int | None
    source: str
    is_code: bool = True


class Span(NamedTuple):
    """Characters of the source of `Work.pieces[piece]`."""

    piece: int
    start: int
    end: int


class Value(NamedTuple):
    """An answer that is a plain value. `plain` is the same however it was typed."""

    plain: str
    span: Span


@dataclass(eq=False)
class Work:
    """One attempt, or a reference solution, without the cells that were given.

    A group's members share one. `earlier` names its class, unless that is the one being checked.
    Works that have one of their `people` in common are no pair. `code` has, for each piece, what
    is left without its `prose` and personal `values`. `stamp` says which handout it was written on.
    """

    id: str
    students: list[Student] = field(default_factory=list)
    attempt: Attempt | None = None
    earlier: str = ""
    reference: str = ""
    people: set[str] = field(default_factory=set)
    pieces: list[Piece] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    prose: list[Span] = field(default_factory=list)
    values: dict[str, Value] = field(default_factory=dict)
    id_line: Span | None = None
    stamp: str = ""

    @property
    def is_in_class(self) -> bool:
        return not (self.earlier or self.reference)

    @property
    def name(self) -> str:
        if self.reference:
            return f"Reference {self.reference}"
        first, others = self.students[0], len(self.students) - 1
        name = f"{first.mention} and {others} more in {first.group}" if others else first.mention
        return f"{name}, of {self.earlier}" if self.earlier else name

    def may_pair_with(self, other: Work) -> bool:
        is_ours = self.is_in_class or other.is_in_class
        return is_ours and self is not other and self.people.isdisjoint(other.people)


class Reason(NamedTuple):
    """One piece of evidence, with where each side has it."""

    kind: Kind
    points: float
    title: str
    text: str = ""
    first: tuple[Span, ...] = ()
    second: tuple[Span, ...] = ()


class Finding(NamedTuple):
    """A pair, whose `first` is in the class, with its points by kind."""

    first: Work
    second: Work
    points: dict[Kind, float]

    @property
    def score(self) -> float:
        return round(sum(self.points.values()), 1)

    @property
    def stands_out(self) -> bool:
        return self.score >= STANDS_OUT


class Observation(NamedTuple):
    """Something that staff should know, and that points to no one pair."""

    text: str
    works: list[Work]
