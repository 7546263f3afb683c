"""Who in a class needs a person's attention, and what to do about it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from grader.classroom.gradebook import ClassBook, Grade
from grader.classroom.notices import Notices
from grader.classroom.table import standing
from grader.course.identity import normal_id

LOW_FRACTION = 0.4


@dataclass(frozen=True)
class Concern:
    """An `urgent` one can make a grade wrong or absent."""

    title: str
    advice: str
    urgent: bool = True


# The most pressing first.
CONCERNS = {
    "error": Concern("The grader failed", "These have no score. The next run tries them again."),
    "unreadable": Concern(
        "File could not be read", "These have no score. Ask for the file again, or set a grade."
    ),
    "earlier": Concern(
        "An earlier attempt counts", "The latest attempt could not be graded. Ask for it again."
    ),
    "fault": Concern("The grader left a note for staff", "The report has the whole note."),
    "namesake": Concern(
        "Same name as another student",
        "Their work is graded but tied to nobody. Put their number under “LMS id” in the roster.",
    ),
    "unlisted": Concern("Not in the roster", "Their work is graded. Check the name, or add them."),
    "id": Concern(
        "Student id in doubt", "The id in the file picks the personal questions. Check whose it is."
    ),
    "late": Concern(
        "Late, at an unknown time", "No penalty is applied until the time is given.", False
    ),
    "pending": Concern("Waiting to be graded", "Their grades are on the way.", False),
    "missing": Concern("Handed in nothing", "They have no score, which is not a zero.", False),
    "low": Concern(f"Under {LOW_FRACTION:.0%}", "They may need help. Lowest first.", False),
    "unreviewed": Concern(
        "Written answers to mark", "Until it is marked, an answer is outside the maximum.", False
    ),
}


@dataclass(frozen=True, slots=True)
class Case:
    student: str
    detail: str = ""
    order: float = 0.0


class Attention:
    """Give it each grade in turn, then ask for the `cases`."""

    def __init__(self, book: ClassBook, notices: Notices) -> None:
        self._has_penalties = bool(book.policy.deadline and book.policy.percent_per_day)
        self._doubts = dict.fromkeys(notices.unlisted, "unlisted")
        self._doubts |= dict.fromkeys(notices.namesakes, "namesake")
        self._cases: dict[str, dict[str, Case]] = defaultdict(dict)
        self._first_to_declare: dict[str, tuple[str, str]] = {}

    def add(self, grade: Grade) -> None:
        key = grade.student.key
        if key in self._doubts:
            self._cases[self._doubts[key]][key] = Case(key)
        if any(not override.exercise for override in grade.overrides):
            return
        for kind, detail in self._concerns(grade):
            order = (grade.fraction or 0.0) if kind == "low" else 0.0
            self._cases[kind][key] = Case(key, detail, order)
        self._compare_ids(grade)

    def cases(self) -> list[tuple[Concern, list[Case]]]:
        return [
            (concern, sorted(self._cases[kind].values(), key=lambda case: case.order))
            for kind, concern in CONCERNS.items()
            if self._cases[kind]
        ]

    def _concerns(self, grade: Grade) -> Iterator[tuple[str, str]]:
        summary, attempt = grade.summary, grade.attempt
        if grade.status != "graded" or summary is None or attempt is None:
            notes = summary.staff_notes if summary and grade.status == "error" else []
            yield grade.status, _last_line(notes) or (summary.cause if summary else "")
            return
        latest = grade.attempts[-1].summary
        if latest and latest.status != "graded":
            yield "earlier", latest.cause
        if summary.staff_notes:
            yield "fault", _last_line(summary.staff_notes)
        if "id_mismatch" in summary.flags:
            yield "id", f"The file gives the id {summary.declared_student}."
        if "id_missing" in summary.flags:
            yield "id", "The file gives no id."
        excused_delay = grade.extension or not self._has_penalties
        if attempt.late and not attempt.submitted_at and not excused_delay:
            yield "late", ""
        if (grade.fraction or 0.0) < LOW_FRACTION and grade.max_score:
            yield "low", standing(grade)
        if grade.unreviewed:
            yield "unreviewed", ", ".join(name for _, name in grade.unreviewed)

    def _compare_ids(self, grade: Grade) -> None:
        """Without a roster, a borrowed id shows only by being in two files."""
        student, declared = grade.student, grade.summary.declared_student if grade.summary else ""
        if not declared or student.group:
            return
        mine = (student.key, student.student_id)
        first = self._first_to_declare.setdefault(normal_id(declared), mine)
        for key, known_id in (first, mine) if first != mine else ():
            if not known_id:
                self._cases["id"][key] = Case(key, f"Another file also gives the id {declared}.")


def _last_line(notes: list[str]) -> str:
    """That of a traceback names the exception."""
    return notes[0].strip().rpartition("\n")[2] if notes else ""
