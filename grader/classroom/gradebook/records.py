"""What the gradebook takes and gives back."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec.structs import replace

from grader.classroom.policy import Policy
from grader.course.aliases import ids_of
from grader.result import Disclosure
from grader.workers.summary import Summary

if TYPE_CHECKING:
    from grader.course import Assignment
    from grader.course.records import Translated

HoldReason = Literal[
    "id_mismatch",
    "id_missing",
    "id_shared",
    "missing_package",
    "newer_python",
    "other_edition",
    "no_answers",
    "draft",
    "late",
    "after_publishing",
    "override",
]
# What staff decided about a held attempt: the reasons that no longer hold it, and these two.
Decision = Literal[HoldReason, "as_declared", "set_aside"]
# Pairs of a language and a title, since an outline must be hashable.
Translations = tuple[tuple[str, str], ...]
_NOT_IDS = ("source", "declared")


class OutlineExercise(msgspec.Struct, frozen=True):
    id: str
    title: str
    points: float
    written: float = 0.0
    translations: Translations = ()


class Outline(msgspec.Struct, frozen=True):
    """What a class is graded on. It is stored, so that reading grades needs no course.

    Titles are in `lang`, and `translations` has them in the course's other languages.
    """

    assignment: str
    title: str
    exercises: tuple[OutlineExercise, ...]
    lang: str = "en"
    disclosure: Disclosure = "examples"
    translations: Translations = ()

    @classmethod
    def of(
        cls, assignment: Assignment, lang: str = "en", disclosure: Disclosure | None = None
    ) -> Outline:
        def others(title: Translated) -> Translations:
            return () if isinstance(title, str) else tuple(t for t in title.items() if t[0] != lang)

        parts = tuple(
            OutlineExercise(e.id, e.title, e.points, e.written_points, others(e.spec.title))
            for e in assignment.exercises
        )
        level = disclosure or assignment.disclosure
        return cls(assignment.name, assignment.title, parts, lang, level, others(assignment.titles))

    @property
    def titles(self) -> dict[str, str]:
        """Each exercise's, by its id."""
        return {part.id: part.title for part in self.exercises}

    @property
    def points(self) -> float:
        """The points of the checks, without the written answers."""
        return round(sum(part.points for part in self.exercises), 4)

    @property
    def maximum(self) -> float:
        return round(self.points + sum(part.written for part in self.exercises), 4)


class Student(msgspec.Struct, frozen=True):
    """`key` never changes. `student_id` picks the personal questions: without one, the id
    written in the submission does. `ids` holds any other identifiers. A `group` hands in together,
    while a `section` only shares out the marking.
    """

    key: str
    name: str = ""
    student_id: str = ""
    email: str = ""
    group: str = ""
    ids: dict[str, str] = {}
    section: str = ""

    @property
    def label(self) -> str:
        """What staff call this student."""
        return self.student_id or self.ids.get("download") or self.ids.get("roster") or self.key

    @property
    def known_as(self) -> list[str]:
        """Every id that the student may take for theirs, an address's first part included."""
        others = (text for kind, text in sorted(self.ids.items()) if kind not in _NOT_IDS)
        return ids_of(self.student_id, self.email, *others)

    @property
    def mention(self) -> str:
        return f"{self.name} ({self.label})" if self.name not in ("", self.label) else self.label


class Upload(msgspec.Struct, frozen=True):
    """A new attempt. A student's second upload with the same `key` is the first one again.

    Without a key, the name, content and time make one. A time without a zone is read in the
    deadline's. `late` is the LMS's word for it. `lang` replaces the class's language.
    `added_at` is when work that may be late joined the class, which bounds its time.
    """

    student: str
    file: str
    content: bytes
    submitted_at: datetime | None = None
    key: str = ""
    late: bool = False
    lang: str = ""
    added_at: datetime | None = None


class Attempt(msgspec.Struct, frozen=True):
    """`summary` is None, and `stamp` empty, until it is graded. The highest `rank` is latest."""

    id: int
    student: str
    key: str
    rank: int
    file: str
    digest: str
    submitted_at: datetime | None
    late: bool
    lang: str
    stamp: str = ""
    summary: Summary | None = None
    draft: bool = False
    added_at: datetime | None = None
    decided: tuple[Decision, ...] = ()

    @property
    def is_graded(self) -> bool:
        return self.summary is not None and self.summary.status == "graded"


class Mark(msgspec.Struct, frozen=True):
    """A person's marks for one text of a written answer, criterion by criterion."""

    exercise: str
    answer: str
    digest: str
    points: tuple[float, ...]
    comment: str = ""


class Override(msgspec.Struct, frozen=True):
    """Replaces an exercise's automatic score or, with no exercise, the whole grade.

    A whole grade of None excuses the student. `attempt` is the key of the latest one at the time.
    """

    exercise: str
    score: float | None
    max_score: float
    reason: str
    attempt: str = ""


class Publication(msgspec.Struct, frozen=True):
    """When staff let students see the right answers, and the id of the last attempt before it."""

    at: datetime
    last_attempt: int


class Rules(msgspec.Struct, frozen=True):
    """What every grade of a class depends on. `shared_ids` are claimed by several students."""

    outline: Outline
    policy: Policy = Policy()
    publication: Publication | None = None
    shared_ids: frozenset[str] = frozenset()

    @property
    def maximum(self) -> float:
        return self.outline.maximum if self.policy.counts_written else self.outline.points

    def in_language(self, lang: str) -> Rules:
        """With the titles that a student who reads this language knows."""

        def title(of: Outline | OutlineExercise) -> str:
            return dict(of.translations).get(lang, of.title)

        parts = tuple(replace(each, title=title(each)) for each in self.outline.exercises)
        outline = replace(self.outline, title=title(self.outline), exercises=parts)
        return replace(self, outline=outline)


class Event(msgspec.Struct, frozen=True):
    """One line of the audit trail."""

    at: datetime
    by: str
    student: str
    action: str
    detail: str
    reason: str
