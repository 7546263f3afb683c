"""The one place where results and people's decisions become a final grade."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from msgspec.structs import replace as amended

from grader.classroom.gradebook.holds import doubts_about_the_file, holds
from grader.classroom.gradebook.line_comments import LineComment
from grader.classroom.gradebook.mistake_comments import Mistake
from grader.classroom.gradebook.records import Attempt, HoldReason, Mark, Override, Rules, Student
from grader.classroom.gradebook.withholding import Withheld, as_shown, withheld_points
from grader.result import AdjustmentKind
from grader.workers.summary import Summary

GradeStatus = Literal["graded", "held", "unreadable", "error", "pending", "missing", "excused"]
Question = tuple[str, str]


@dataclass(frozen=True)
class Grade:
    """`score` is None unless `status` is `graded`. `attempt` is the one that counts.

    `exercises` holds each exercise's score with its marks and override, before any penalty.
    The answers in `unreviewed` have earned nothing yet. `outgrown` are the exercises in which a
    later attempt beat an override. A grade that is `held` would be `if_released`, `if_declared`
    with the id in the file, or `if_set_aside`. `withheld` goes by attempt id: see withholding.py.
    A grade that `awaits_publishing` may then change for the student; whether it will is not told.
    The comments are those on all the attempts, whether or not the student may see their mistakes.
    """

    student: Student
    status: GradeStatus
    score: float | None
    max_score: float
    attempts: Sequence[Attempt] = ()
    attempt: Attempt | None = None
    exercises: dict[str, float] = field(default_factory=dict)
    marks: Sequence[Mark] = ()
    unreviewed: Sequence[Question] = ()
    overrides: Sequence[Override] = ()
    outgrown: Sequence[str] = ()
    extension: datetime | None = None
    days_late: int = 0
    penalty: float = 0.0
    held: Sequence[HoldReason] = ()
    if_released: float | None = None
    if_declared: float | None = None
    if_set_aside: float | None = None
    withheld: dict[int, Withheld] = field(default_factory=dict)
    awaits_publishing: bool = False
    provisional: Grade | None = None
    line_comments: Sequence[LineComment] = ()
    mistake_comments: dict[Mistake, str] = field(default_factory=dict)

    @property
    def summary(self) -> Summary | None:
        return self.attempt.summary if self.attempt else None

    @property
    def fraction(self) -> float | None:
        if self.score is None:
            return None
        return self.score / self.max_score if self.max_score else 0.0

    @property
    def as_seen(self) -> Grade:
        """The grade that the student may know. It differs while changed answers are withheld."""
        return self.provisional or self

    def with_comments(self, lines: Sequence[LineComment], mistakes: dict[Mistake, str]) -> Grade:
        if not (lines or mistakes):
            return self
        seen = self.provisional and self.provisional.with_comments(lines, mistakes)
        return replace(self, line_comments=lines, mistake_comments=mistakes, provisional=seen)

    @property
    def is_set_by_staff(self) -> bool:
        return any(not each.exercise for each in self.overrides)

    @property
    def adjustments(self) -> dict[str, tuple[AdjustmentKind, float]]:
        """By exercise, the grader's adjustments that no override has replaced."""
        replaced = {each.exercise for each in self.overrides}.difference(self.outgrown)
        exercises = self.summary.exercises if self.summary and not self.is_set_by_staff else ()
        return {e.id: e.adjustment for e in exercises if e.adjustment and e.id not in replaced}


def final_grade(
    student: Student,
    rules: Rules,
    attempts: Sequence[Attempt],
    marks: Sequence[Mark] = (),
    overrides: Sequence[Override] = (),
    extension: datetime | None = None,
) -> Grade:
    """Work out one student's grade. `attempts` come oldest first."""
    blank = Grade(
        student,
        "missing",
        None,
        rules.maximum,
        attempts,
        overrides=overrides,
        extension=extension,
        withheld=withheld_points(attempts, rules, extension),
    )
    grade = _counted(blank, rules, marks)
    if grade.held and grade.attempt:
        grade = replace(grade, if_set_aside=_if_set_aside(blank, grade.attempt, rules, marks))
    if not blank.withheld:
        return grade
    shown = [as_shown(each, blank.withheld.get(each.id, {})) for each in attempts]
    seen = _counted(replace(blank, attempts=shown), rules, marks)
    may_count = shown if rules.policy.counts == "best" else filter(None, [seen.attempt])
    awaits = any(
        each.id in blank.withheld and not doubts_about_the_file(each) for each in may_count
    )
    awaits &= not seen.is_set_by_staff
    return replace(
        grade, awaits_publishing=awaits, provisional=replace(seen, awaits_publishing=awaits)
    )


def _counted(blank: Grade, rules: Rules, marks: Sequence[Mark]) -> Grade:
    attempts = [each for each in blank.attempts if "set_aside" not in each.decided]
    graded = [_of_attempt(blank, each, rules, marks) for each in attempts if each.is_graded]
    # The wrong file takes nobody's grade away.
    graded = [each for each in graded if "no_answers" not in each.held] or graded
    if graded and rules.policy.counts == "best" and not _is_in_doubt(graded[-1]):
        # Handing in again ends a doubt. No score decides that, or the hold would tell the score.
        sound = [each for each in reversed(graded) if not _is_in_doubt(each)]
        grade = max(sound, key=lambda each: (each.fraction or 0.0, not each.held))
    elif graded:
        grade = graded[-1]
    elif attempts:
        last = attempts[-1]
        grade = replace(
            blank, status=last.summary.status if last.summary else "pending", attempt=last
        )
    else:
        grade = blank
    if whole := next((each for each in blank.overrides if not each.exercise), None):
        grade = _set_by_staff(grade, _on_the_scale(whole, rules), graded)
    if grade.held:
        return replace(grade, status="held", score=None, if_released=grade.score)
    return grade


def _is_in_doubt(grade: Grade) -> bool:
    return bool(grade.attempt and doubts_about_the_file(grade.attempt))


def _if_set_aside(blank: Grade, held: Attempt, rules: Rules, marks: Sequence[Mark]) -> float | None:
    attempts = [
        amended(each, decided=("set_aside",)) if each is held else each for each in blank.attempts
    ]
    return _counted(replace(blank, attempts=attempts), rules, marks).score


def _of_attempt(blank: Grade, attempt: Attempt, rules: Rules, marks: Sequence[Mark]) -> Grade:
    assert attempt.summary
    earlier = [each for each in blank.attempts if each.rank < attempt.rank]
    grade = _score(blank, attempt, attempt.summary, rules, marks)
    held = holds(blank.student, attempt, earlier, rules, blank.extension)
    other = attempt.summary.as_declared if "id_mismatch" in held else None
    if_declared = _score(blank, attempt, other, rules, marks).score if other else None
    return replace(grade, held=held, if_declared=if_declared)


def _on_the_scale(whole: Override, rules: Rules) -> Override:
    """Scale a grade that staff set, so that it keeps its share without the written answers."""
    if whole.score is None or not whole.max_score or whole.max_score != rules.outline.maximum:
        return whole
    score = round(whole.score * rules.maximum / whole.max_score, 4)
    return amended(whole, score=score, max_score=rules.maximum)


def _set_by_staff(grade: Grade, whole: Override, graded: Sequence[Grade]) -> Grade:
    """Staff are asked again when later work is better than both their grade and what they saw."""
    is_beaten = False
    if whole.score is not None and grade.attempt and "override" not in grade.attempt.decided:
        seen = _seen_by_staff(grade, whole)
        bar = [each.fraction or 0.0 for each in graded if each.attempt in seen]
        bar.append(whole.score / (whole.max_score or 1))
        is_beaten = (grade.fraction or 0.0) > max(bar)
    return replace(
        grade,
        status="excused" if whole.score is None else "graded",
        score=whole.score,
        max_score=grade.max_score if whole.score is None else whole.max_score,
        unreviewed=(),
        penalty=0.0,
        held=["override"] if is_beaten else (),
        if_declared=None,
    )


def _seen_by_staff(grade: Grade, override: Override) -> Sequence[Attempt]:
    """The attempts that were there when the override was made."""
    keys = [each.key for each in grade.attempts]
    return grade.attempts[: keys.index(override.attempt) + 1] if override.attempt in keys else ()


def _is_outgrown(grade: Grade, override: Override, score: float) -> bool:
    """Handing in the same work again does not undo an override that lowered it."""
    earlier = [
        exercise.score
        for attempt in _seen_by_staff(grade, override)
        if attempt.summary
        for summary in filter(None, [attempt.summary, attempt.summary.as_declared])
        for exercise in summary.exercises
        if exercise.id == override.exercise
    ]
    return score > max([override.score or 0.0, *earlier])


def _score(
    blank: Grade, attempt: Attempt, summary: Summary, rules: Rules, marks: Sequence[Mark]
) -> Grade:
    overrides = {each.exercise: each for each in blank.overrides}
    by_text = {(mark.exercise, mark.answer, mark.digest): mark for mark in marks}
    score, max_score, policy = summary.score or 0.0, summary.max_score, rules.policy
    exercises, counted, unreviewed, outgrown = {}, [], [], []
    for exercise in summary.exercises:
        earned = exercise.score
        if override := overrides.get(exercise.id):
            if _is_outgrown(blank, override, earned):
                outgrown.append(exercise.id)
            else:
                earned = override.score or 0.0
        for answer in exercise.written if policy.counts_written else ():
            max_score += answer.max_score
            if mark := by_text.get((exercise.id, answer.name, answer.digest)):
                counted.append(mark)
                earned += min(sum(mark.points), answer.max_score)
            elif answer.digest:
                unreviewed.append((exercise.id, answer.name))
        exercises[exercise.id] = round(earned, 4)
        score += earned - exercise.score
    score = round(max(score, 0.0), 4)
    lateness = policy.lateness(attempt.submitted_at, blank.extension)
    penalty = lateness.penalty(score)
    return replace(
        blank,
        status="graded",
        score=round(score - penalty, 4),
        max_score=round(max_score, 4),
        attempt=attempt,
        exercises=exercises,
        marks=counted,
        unreviewed=unreviewed,
        outgrown=outgrown,
        days_late=lateness.days,
        penalty=penalty,
    )
