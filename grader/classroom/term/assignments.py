"""One assignment of the term, and what each student's work on it is worth with slip days."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from grader.classroom.gradebook import ClassBook, Grade, Rules
from grader.classroom.gradebook.book import StudentRecord
from grader.classroom.hold_reasons import TITLES
from grader.classroom.notices import Notices
from grader.errors import GraderError


@dataclass(frozen=True)
class Assignment:
    """A run, or a class of the service. `names` are what options may call it, the usual first."""

    names: tuple[str, ...]
    title: str
    rules: Rules
    records: list[StudentRecord]
    is_from_lti: bool = False
    strays: tuple[str, ...] = ()

    @classmethod
    def of(cls, book: ClassBook, names: tuple[str, ...], title: str = "") -> Assignment:
        rules = book.settings.rules
        if not rules.maximum:
            raise GraderError(f"{names[0]} is worth no points. Leave it out.")
        notices = book.settings.recall("notices", Notices) or Notices()
        return cls(
            names,
            title or rules.outline.title or names[0],
            rules,
            list(book.records()),
            book.key.startswith("lti/"),
            tuple(notices.strays),
        )

    @property
    def name(self) -> str:
        return self.names[0]

    def grades_by_slip_days(self, record: StudentRecord, most: int) -> dict[int, Grade]:
        """The grade with no slip day, and with each number of them that would raise it."""
        grades = {0: record.grade(self.rules)}
        policy, deadline = self.rules.policy, self._deadline(record)
        if grades[0].status != "graded" or grades[0].is_set_by_staff or deadline is None:
            return grades
        delays = (policy.lateness(each.submitted_at, record.extension) for each in record.attempts)
        longest = max((delay.days for delay in delays if delay.percent), default=0)
        best = share_of(grades[0])
        for days in range(1, min(most, longest) + 1):
            # Not an extension, which would also end the hold on work that followed the answers.
            later = replace(policy, deadline=deadline + timedelta(days=days))
            grade = record.grade(replace(self.rules, policy=later))
            if (share := share_of(grade)) > best:
                grades[days], best = grade, share
        return grades

    def still_due(self, record: StudentRecord | None) -> str:
        """The student's deadline, if it has not passed."""
        deadline = self._deadline(record)
        is_ahead = deadline and deadline > datetime.now(timezone.utc)
        return self.rules.policy.local_time(deadline) if deadline and is_ahead else ""

    def _deadline(self, record: StudentRecord | None) -> datetime | None:
        policy = self.rules.policy
        given = (policy.deadline, record.extension if record else None)
        return max((policy.in_utc(each) for each in given if each), default=None)


@lru_cache(maxsize=2**14)
def exact(number: float) -> Fraction:
    """The number as it is written, so that totals which are equal on paper compare as equal."""
    return Fraction(repr(number))


def share_of(grade: Grade) -> Fraction:
    """The share of the maximum that a grade earns, or would earn once released."""
    score = grade.if_released if grade.held else grade.score
    return exact(score or 0.0) / exact(grade.max_score or 1.0)


def left_to_decide(grade: Grade) -> str:
    """What keeps this grade from being final, if anything does."""
    if grade.held:
        return f"held ({', '.join(TITLES[each] for each in grade.held)}): release it"
    if grade.is_set_by_staff:
        return ""
    if grade.status == "unreadable":
        return "the file is unreadable: add another, or set the grade"
    # An earlier attempt's grade stands in while a later one has none, but it is not the last word.
    counted = grade.attempt.rank if grade.attempt and grade.status == "graded" else 0
    later = [a for a in grade.attempts if a.rank > counted and "set_aside" not in a.decided]
    if any(each.summary is None for each in later):
        return "an attempt is not graded yet"
    if any(each.summary and each.summary.status == "error" for each in later):
        return "the grader failed: grade it again, or set the grade"
    if grade.unreviewed:
        return f"written answers to mark ({len(grade.unreviewed)})"
    return ""
