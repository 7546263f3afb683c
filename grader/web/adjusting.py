"""The forms that adjust one student's grade. Each says what the grade went from and to."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import TypedDict

from grader.classroom import effects
from grader.classroom.gradebook import ClassBook, Grade, decisions
from grader.errors import GraderError
from grader.web import forms
from grader.web.host import Action, host


class Adjusting:
    def __init__(self, book: ClassBook, student: str) -> None:
        self._book = book
        self._student = student

    @property
    def actions(self) -> dict[str, Action]:
        return {
            "override": self._override,
            "excuse": self.excuse,
            "restore": self._restore,
            "extend": self._extend,
            "time": self._set_time,
            "hold": self._hold_again,
        }

    def facts(self, grade: Grade) -> dict[str, str]:
        """Everything that these forms can overwrite."""
        zone, latest = self._book.settings.policy.zone, grade.attempts[-1:]
        released = (
            f"attempt {a.rank}: {', '.join(a.decided)}" for a in grade.attempts if a.decided
        )
        return {
            **overrides_of(grade),
            "zone": zone,
            "deadline": forms.moment_field(grade.extension, zone),
            "latest": "".join(str(each.rank) for each in latest),
            "time": "".join(forms.moment_field(each.submitted_at, zone) for each in latest),
            "releases": "; ".join(released).replace("_", " "),
        }

    def excuse(self) -> str:
        with self._overriding(""):
            decide = partial(decisions.override, score=None, **_signed())
            return self._tell(decide, "The student is excused here.")

    def _override(self) -> str:
        score, exercise = forms.decimal("score", "Score"), forms.text("exercise")
        # An override stands over every attempt so far, so its author must have seen the latest.
        with self._overriding(exercise, latest="The latest attempt"):
            return self._tell(
                partial(decisions.override, score=score, exercise=exercise, **_signed()),
                "The override is saved.",
                lambda grade: effects.idle_override(grade, exercise),
            )

    def _restore(self) -> str:
        exercise = forms.text("exercise")
        with self._overriding(exercise):
            decide = partial(decisions.remove_override, exercise=exercise, **_signed())
            return self._tell(decide, "The override is removed.", effects.idle_beneath)

    def _extend(self) -> str:
        deadline = forms.moment("deadline", "Deadline")
        if not forms.touched("deadline"):
            return forms.Caution(effects.UNCHANGED)
        with self._guarded({"deadline": "Own deadline", "zone": "The time zone"}, "extension"):
            policy = self._book.settings.policy
            decisions.require_later(deadline, policy)
            return self._tell(
                partial(decisions.extend, deadline=deadline, **_signed()),
                "The extension is saved." if deadline else "The class's deadline applies.",
                lambda grade: effects.idle_extension(grade, policy),
            )

    def _set_time(self) -> str:
        moment = forms.moment("time", "Handed in")
        if moment is None:
            raise GraderError("Handed in: write a date and a time.")
        if not forms.touched("time"):
            return forms.Caution(effects.UNCHANGED)
        labels = {"time": "Handed in", "latest": "The latest attempt", "zone": "The time zone"}
        with self._guarded(labels, "handed in"):
            return self._tell(
                partial(decisions.set_time, moment=moment, **_signed()),
                "The time is saved.",
                lambda grade: effects.idle_time(grade, self._book.settings.policy),
            )

    def _hold_again(self) -> str:
        with self._guarded({"releases": "What was released"}, "release"):
            decide = partial(decisions.take_back_releases, by=host().by)
            return self._tell(decide, "The release is taken back.", effects.idle_beneath)

    def _overriding(self, exercise: str, **labels: str) -> AbstractContextManager[None]:
        title = self._book.settings.outline.titles.get(exercise, "the whole grade")
        labels[f"override:{exercise}"] = f"The override of {title}"
        return self._guarded(labels, f"override {exercise or 'grade'}:")

    def _guarded(self, labels: forms.Facts, logged_as: str) -> AbstractContextManager[None]:
        def read() -> dict[str, str]:
            facts = self.facts(self._book.grade(self._student))
            return {name: facts.get(name, "") for name in labels}

        return forms.guarded(read, labels, logged_as, student=self._student)

    def _tell(
        self,
        decide: Callable[[ClassBook, str], bool],
        saved: str,
        why_idle: Callable[[Grade], str] = lambda _grade: "",
    ) -> str:
        before = self._book.grade(self._student)
        if not decide(self._book, self._student):
            return forms.Caution(f"{effects.UNCHANGED} {effects.move_in_words(before, before)}")
        after = self._book.grade(self._student)
        return forms.told(f"{saved} {effects.move_in_words(before, after)}", why_idle(after))


def overrides_of(grade: Grade) -> dict[str, str]:
    facts = {}
    for each in grade.overrides:
        score = "excused" if each.score is None else f"{each.score:g} of {each.max_score:g}"
        facts[f"override:{each.exercise}"] = f"{score} ({each.reason})"
    return facts


class _Signed(TypedDict):
    reason: str
    by: str


def _signed() -> _Signed:
    return {"reason": forms.text("reason"), "by": host().by}
