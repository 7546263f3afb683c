"""Decide what the feedback says first, what it says once, and what it folds away."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from grader.i18n import number, translator
from grader.report.listings import key, marked_line
from grader.result import (
    CheckResult,
    Comment,
    Diagnosis,
    Error,
    Evidence,
    ExerciseResult,
    Location,
    OverallGrade,
    Result,
    Suspect,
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
    "by-hand": _.lazy("Marked by a person"),
}
ADJUSTMENT_NAMES = {
    "slip": _.lazy("Credit for a slip"),
    "other_algorithm": _.lazy("Not the algorithm asked for"),
}

# Code that was stopped has an error with no type. Where it stood then is a matter of chance.
_NOT_CRASHES = ("", "NotImplementedError", "MemoryError")
_MOST_FRAMES = 5
_KEPT_LINES = 12
_KEPT_CHARACTERS = 1000


class FirstFix(NamedTuple):
    """The one thing that the report asks the student to fix first.

    `suspects` leaves out the line that the `error` shows. `about_lines` says why to look at them.
    """

    exercise: ExerciseResult
    title: str
    detail: str
    error: Error | None = None
    suspects: Sequence[Suspect] = ()
    about_lines: str = ""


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


def signed(points: float) -> str:
    return ("+" if points >= 0 else "−") + number(abs(points), 2)


def adjustment_line(exercise: ExerciseResult) -> str:
    """Why the score is not the sum of the checks, as plain text. It is empty if it is that sum."""
    if not (adjustment := exercise.adjustment):
        return ""
    name, points = str(ADJUSTMENT_NAMES[adjustment.kind]), signed(adjustment.points)
    return _("{name} ({points}): {reason}", name=name, points=points, reason=adjustment.reason)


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
    return str(STATUS_NAMES[status_class(exercise)])


def status_class(exercise: ExerciseResult) -> str:
    if exercise.status == "passed" and exercise.written and not exercise.checks:
        return "by-hand"
    return "failed" if exercise.syntax_error and exercise.status == "missing" else exercise.status


def first_fix(result: Result) -> FirstFix | None:
    """The earliest exercise that lost points, as later ones build on it.

    Code that cannot be read or that crashes comes first, and unanswered exercises last.
    """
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
    exercise = min(unfinished, key=lambda each: (each.status == "missing", not _crashed(each)))
    return fix_for(exercise)


def fix_for(exercise: ExerciseResult) -> FirstFix:
    """What to fix first in an exercise that is unanswered, or that failed a check."""
    crashed = _crashed(exercise)
    error = crashed.error if crashed else None
    fix = FirstFix(exercise, *_title_and_detail(exercise, crashed), error)
    if not (suspects := likeliest(exercise.suspects)):
        return fix
    is_shown = error and [key(error.frames[-1])] == list(map(key, suspects))
    return fix._replace(suspects=() if is_shown else suspects, about_lines=_about(suspects))


def _title_and_detail(exercise: ExerciseResult, crashed: CheckResult | None) -> tuple[str, str]:
    failed = [check for check in exercise.checks if check.status in ("failed", "partial")]
    diagnoses = exercise.diagnoses
    if crashed:
        diagnoses = [each for each in diagnoses if each.mistake and crashed.name in each.checks]
    if diagnoses:
        diagnosis = diagnoses[0]
        message = next((check.message for check in failed if check.name in diagnosis.checks), "")
        if exercise.suspects and message and not diagnosis.mistake:
            # The title is then the example's, and says nothing of the line shown under it.
            return message, ""
        return diagnosis.title, diagnosis.question or diagnosis.why or message
    if crashed:
        return crashed.message, ""
    if exercise.status == "missing":
        reasons = [*(check.message for check in exercise.checks), *exercise.notes]
        return _("No answer yet"), next(filter(None, reasons), "")
    return _("Not passed: {check}", check=failed[0].title), failed[0].message


def _crashed(exercise: ExerciseResult) -> CheckResult | None:
    """A check in which the student's code raised, if possible one whose error may be read whole."""
    crashed = [
        (not check.error.text, index)
        for index, check in enumerate(exercise.checks)
        if check.error and check.error.frames and check.error.type not in _NOT_CRASHES
    ]
    return exercise.checks[min(crashed)[1]] if crashed else None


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


def place(frame: Location | Suspect) -> str:
    if frame.cell is None:
        return _("{file}, line {line}", file=frame.file, line=frame.line)
    return _("Cell {cell}, line {line}", cell=frame.cell, line=frame.line)


def place_among_files(comment: Comment, graded: str) -> str:
    """A zip may hold other notebooks than the one that was graded."""
    at = comment.location
    is_elsewhere = comment.is_current and at.cell is not None and at.file != graded
    return f"{at.file} · {place(at)}" if is_elsewhere else place(at)


def comments_by_attempt(comments: Sequence[Comment]) -> list[list[Comment]]:
    return [list(group) for _number, group in groupby(comments, lambda each: each.attempt)]


def commented_mistakes(result: Result) -> list[tuple[ExerciseResult, Diagnosis]]:
    return [(e, each) for e in result.exercises for each in e.diagnoses if each.comment]


def fix_lines(fix: FirstFix) -> list[str]:
    """The first thing to fix, as plain text."""
    lines = [_("Fix first ({exercise}): {what}", exercise=fix.exercise.title, what=fix.title)]
    if fix.error:
        shown = (entry[0] for entry in frames(fix.error) if entry)
        lines += [f"  {_quoted(at, at.source.strip())}" for at in shown]
        lines.append("  " + ": ".join(filter(None, [fix.error.type, fix.error.text])))
    lines += [f"  {_quoted(each, marked_line(each))}" for each in fix.suspects]
    return [*lines, f"  {fix.about_lines}"] if fix.about_lines else lines


def suspect_lines(exercise: ExerciseResult) -> list[str]:
    """Where to look in an exercise, as plain text. It never has the edit."""
    if not (suspects := likeliest(exercise.suspects)):
        return []
    return [*(_quoted(each, marked_line(each)) for each in suspects), _about(suspects)]


def likeliest(suspects: Sequence[Suspect]) -> Sequence[Suspect]:
    """The verified lines, which count as one, or else the first."""
    return [each for each in suspects if each.verified] or suspects[:1]


def together(suspects: Sequence[Suspect]) -> str:
    if (count := sum(each.verified for each in suspects)) < 2:
        return ""
    return _("These {count} lines need to change together: one alone is not enough.", count=count)


def _about(suspects: Sequence[Suspect]) -> str:
    return together(suspects) or suspects[0].message


def _quoted(at: Location | Suspect, source: str) -> str:
    return _("{place}: {source}", place=place(at), source=source) if source else place(at)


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
