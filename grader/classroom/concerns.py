"""Who in a class needs a person's attention, and what to do about it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from grader.classroom.gradebook import Grade
from grader.classroom.gradebook.holds import doubts_about_the_file
from grader.classroom.grades_csv import grade_in_brief
from grader.classroom.hold_reasons import why_held
from grader.classroom.notices import Notices
from grader.workers.summary import Summary

LOW_FRACTION = 0.4


@dataclass(frozen=True)
class Concern:
    """Something for staff to look at. An `urgent` one can make a grade wrong or absent."""

    title: str
    advice: str
    urgent: bool = True


# The most pressing first.
HELD = Concern("Held for your decision", "These are blank in exports, and not sent to the LMS.")
EARLIER = Concern(
    "An earlier attempt counts", "The latest file could not be graded, or holds no answers."
)
CONCERNS = {
    "held": HELD,
    "unpublished": Concern(
        "Changed answers that wait for publishing",
        "Until you publish, these students see the points of their first answers.",
    ),
    "error": Concern("The grader failed", "These have no score. The next run tries them again."),
    "unreadable": Concern(
        "File could not be read", "These have no score. Ask for the file again, or set a grade."
    ),
    "earlier": EARLIER,
    "staff_note": Concern("The grader left a note for staff", "The report has the whole note."),
    "namesake": Concern(
        "Same name as another student",
        "Their work is graded but tied to nobody. Put their number under “LMS id” in the roster.",
    ),
    "unlisted": Concern("Not in the roster", "Their work is graded. Check the name, or add them."),
    "outgrown": Concern(
        "Later work beat an override",
        "The later score counts. Override it again to undo that.",
        False,
    ),
    "pending": Concern("Waiting to be graded", "Their grades are on the way.", False),
    "missing": Concern("Handed in nothing", "They have no score, which is not a zero.", False),
    "low": Concern(f"Under {LOW_FRACTION:.0%}", "They may need help. Lowest first.", False),
    "unreviewed": Concern(
        "Written answers to mark", "Until it is marked, an answer earns nothing.", False
    ),
}


@dataclass(frozen=True, slots=True)
class Case:
    student: str
    detail: str = ""
    order: float = 0.0


class Concerns:
    """Sorts students by concern. `add` each grade in turn, then ask for the `cases`."""

    def __init__(self, notices: Notices, title_of: Callable[[str], str]) -> None:
        self._title_of = title_of
        self._doubts = dict.fromkeys(notices.unlisted, "unlisted")
        self._doubts |= dict.fromkeys(notices.namesakes, "namesake")
        self._cases: dict[str, dict[str, Case]] = defaultdict(dict)

    def add(self, grade: Grade) -> None:
        key = grade.student.key
        if key in self._doubts:
            self._cases[self._doubts[key]][key] = Case(key)
        if grade.is_set_by_staff and not grade.held:
            return
        for kind, detail in self._concerns(grade):
            order = (grade.fraction or 0.0) if kind == "low" else 0.0
            self._cases[kind][key] = Case(key, detail, order)

    def cases(self) -> list[tuple[Concern, list[Case]]]:
        return [
            (concern, sorted(self._cases[kind].values(), key=lambda case: case.order))
            for kind, concern in CONCERNS.items()
            if self._cases[kind]
        ]

    def _concerns(self, grade: Grade) -> Iterator[tuple[str, str]]:
        summary, attempt = grade.summary, grade.attempt
        if grade.held:
            yield "held", why_held(grade)
            return
        if grade.status != "graded" or summary is None or attempt is None:
            notes = summary.staff_notes if summary and grade.status == "error" else []
            yield grade.status, _last_line(notes) or (summary.why_no_score if summary else "")
            return
        latest = grade.attempts[-1].summary
        if latest and latest.status != "graded":
            yield "earlier", latest.why_no_score
        elif "no_answers" in doubts_about_the_file(grade.attempts[-1]):
            yield "earlier", "It is the blank handout, or another assignment's work."
        if grade.awaits_publishing:
            yield (
                "unpublished",
                f"They see {grade_in_brief(grade.as_seen)}, and have {grade_in_brief(grade)}.",
            )
        if grade.outgrown:
            yield "outgrown", ", ".join(map(self._title_of, grade.outgrown))
        if summary.staff_notes:
            yield "staff_note", _last_line(summary.staff_notes)
        if (grade.score or 0.0) < LOW_FRACTION * _judged(grade, summary):
            yield "low", grade_in_brief(grade)
        if grade.unreviewed:
            titles = (self._title_of(exercise) for exercise, _name in grade.unreviewed)
            yield "unreviewed", ", ".join(dict.fromkeys(titles))


def _judged(grade: Grade, summary: Summary) -> float:
    """The maximum, less that of the answers which nobody has read yet."""
    return grade.max_score - sum(
        each.max_score
        for exercise in summary.exercises
        for each in exercise.written
        if (exercise.id, each.name) in grade.unreviewed
    )


def _last_line(notes: list[str]) -> str:
    """The last line of the first note, which in a traceback names the exception."""
    return notes[0].strip().rpartition("\n")[2] if notes else ""
