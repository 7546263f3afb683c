"""Decide what the feedback says first, what it says once, and what it folds away."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from grader.i18n import number, translator
from grader.result import (
    CheckResult,
    Error,
    Evidence,
    ExerciseResult,
    Location,
    OverallGrade,
    Result,
)

_ = translator(__file__)

STATUS_NAMES = {
    "passed": _.lazy("Passed"),
    "partial": _.lazy("Partly right"),
    "failed": _.lazy("Not passed"),
    "missing": _.lazy("No answer"),
    "skipped": _.lazy("Not run"),
    "withheld": _.lazy("Not final yet"),
    "unmarked": _.lazy("Not marked yet"),
}

_MOST_FRAMES = 5
_KEPT_LINES = 12
_KEPT_CHARACTERS = 1000


class FirstFix(NamedTuple):
    """The one thing that the report asks the student to fix first."""

    exercise: ExerciseResult
    title: str
    detail: str
    error: Error | None = None


class Case(NamedTuple):
    """What one check has to show that the exercise has not shown yet."""

    title: str
    evidence: Evidence | None
    printed: str
    unfolded: bool


@dataclass
class CheckGroup:
    """Checks that ended with the same message and error, which the report shows once."""

    checks: list[CheckResult]
    message: str
    error: Error | None
    cases: list[Case] = field(default_factory=list)


class GroupedChecks(NamedTuple):
    """An exercise's checks. `plain_passes` passed, and have nothing to show."""

    groups: list[CheckGroup]
    plain_passes: list[CheckResult]


def points(score: float, max_score: float) -> str:
    return f"{number(score, 2)} / {number(max_score, 2)}"


def in_words(grade: OverallGrade) -> str:
    if grade.score is None:
        return _("on hold")
    score = points(grade.score, grade.max_score)
    return _("{score} so far", score=score) if grade.pending else score


def exercise_points(exercise: ExerciseResult, grade: OverallGrade) -> tuple[float, float]:
    return grade.exercises.get(exercise.id, (exercise.score, exercise.max_score))


def shown_points(exercise: ExerciseResult, grade: OverallGrade | None = None) -> str:
    """An exercise's points, or an empty text where its checks award none."""
    score, most = exercise_points(exercise, grade or OverallGrade(None, 0))
    return points(score, most) if most else ""


def headline(result: Result) -> str:
    """What to say in place of a score."""
    if result.status == "unreadable":
        return _("This file could not be read")
    return _("Grading could not be completed")


def status_name(exercise: ExerciseResult) -> str:
    if exercise.syntax_error and exercise.status == "missing":
        return _("Syntax error")
    if exercise.status == "unmarked" and exercise.max_score:
        return _("Partly marked")
    return str(STATUS_NAMES[exercise.status])


def status_class(exercise: ExerciseResult) -> str:
    return "failed" if exercise.syntax_error and exercise.status == "missing" else exercise.status


def first_fix(result: Result) -> FirstFix | None:
    """The earliest exercise that lost points, as later ones build on it. Unanswered ones last."""
    for exercise in result.exercises:
        if exercise.syntax_error:
            title = _("Python cannot read this line")
            detail = _("Correct it first: the code around it could not be run.")
            return FirstFix(exercise, title, detail, exercise.syntax_error)
    unfinished = [
        exercise
        for exercise in result.exercises
        if exercise.status == "missing"
        or any(check.status in ("failed", "partial") for check in exercise.checks)
    ]
    if not unfinished:
        return _first_blank(result)
    exercise = min(unfinished, key=lambda exercise: exercise.status == "missing")
    failed = [check for check in exercise.checks if check.status in ("failed", "partial")]
    if exercise.diagnoses:
        diagnosis = exercise.diagnoses[0]
        message = next((check.message for check in failed if check.name in diagnosis.checks), "")
        return FirstFix(exercise, diagnosis.title, diagnosis.question or diagnosis.why or message)
    if exercise.status == "missing":
        reasons = [*(check.message for check in exercise.checks), *exercise.notes]
        return FirstFix(exercise, _("No answer yet"), next(filter(None, reasons), ""))
    return FirstFix(exercise, _("Not passed: {check}", check=failed[0].title), failed[0].message)


def _first_blank(result: Result) -> FirstFix | None:
    for exercise in result.exercises:
        for answer in exercise.written:
            if answer.status == "missing":
                detail = _(
                    "{name} is blank, so it earns none of its points ({points}).",
                    name=answer.name,
                    points=number(answer.max_score, 2),
                )
                return FirstFix(exercise, _("A written answer is missing"), detail)
    return None


def place(frame: Location) -> str:
    if frame.cell is None:
        return _("{file}, line {line}", file=frame.file, line=frame.line)
    return _("Cell {cell}, line {line}", cell=frame.cell, line=frame.line)


def fix_lines(fix: FirstFix) -> list[str]:
    """The first thing to fix, as plain text."""
    lines = [_("Fix first ({exercise}): {what}", exercise=fix.exercise.title, what=fix.title)]
    if fix.error:
        lines += [f"  {place(at)}: {at.source.strip()}" for at in fix.error.frames]
        lines.append(f"  {fix.error.type}: {fix.error.text}")
    return lines


def grouped_checks(exercise: ExerciseResult) -> GroupedChecks:
    """Groups an exercise's checks, failures first.

    At most one failing case is unfolded, and none if a diagnosis's example already explains it.
    """
    explained = {name for d in exercise.diagnoses if d.example for name in d.checks}
    shown: list[Evidence | str] = [d.example for d in exercise.diagnoses if d.example]
    groups: list[CheckGroup] = []
    plain_passes = []
    one_is_open = False
    for check in sorted(
        exercise.checks, key=lambda c: (c.status == "passed", c.status == "skipped")
    ):
        evidence = None if check.evidence in (*shown, Evidence()) else check.evidence
        printed = "" if check.printed in shown else check.printed
        shown += filter(None, (evidence, printed))
        if check.status == "passed" and not (check.message or evidence or printed):
            plain_passes.append(check)
            continue
        group = next((each for each in groups if _alike(each.checks[0], check)), None)
        if group is None:
            group = CheckGroup([], check.message, check.error)
            groups.append(group)
        group.checks.append(check)
        if evidence or printed:
            if check.status == "passed":
                unfolded = evidence is not None and bool(evidence.figures)
            else:
                unfolded = evidence is not None and not one_is_open and check.name not in explained
                one_is_open |= unfolded
            group.cases.append(Case(check.title, evidence, printed, unfolded))
    for group in groups:
        # Of errors alike, keep one whose text was not withheld.
        errors = (check.error for check in group.checks if check.error)
        group.error = max(errors, key=lambda error: bool(error.text), default=None)
    return GroupedChecks(groups, plain_passes)


def frames(error: Error) -> Iterator[tuple[Location, int] | None]:
    """Each frame with its number of repeats. None stands for the middle of a long traceback."""
    runs = [(frame, len(list(run))) for frame, run in groupby(error.frames)]
    yield from runs if len(runs) <= _MOST_FRAMES else [*runs[:2], None, *runs[-2:]]


def trimmed(text: str) -> str:
    """The beginning and the end of a long output."""
    text = text.rstrip()
    lines = text.split("\n")
    if len(lines) <= 3 * _KEPT_LINES and len(text) <= 3 * _KEPT_CHARACTERS:
        return text
    head = "\n".join(lines[:_KEPT_LINES])[:_KEPT_CHARACTERS]
    tail = "\n".join(lines[-_KEPT_LINES:])[-_KEPT_CHARACTERS:]
    return "\n".join((head, _("[… shortened …]"), tail))


def _alike(first: CheckResult, second: CheckResult) -> bool:
    return (
        first.message == second.message
        and (first.status == "passed") == (second.status == "passed")
        and _same_error(first.error, second.error)
    )


def _same_error(first: Error | None, second: Error | None) -> bool:
    if first is None or second is None:
        return first is second
    return first.type == second.type and first.frames[-1:] == second.frames[-1:]
