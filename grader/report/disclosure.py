"""Take out of a Result what its reader may not see."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from msgspec.structs import replace

from grader.i18n import language, translator
from grader.report.grade import overall_grade
from grader.result import (
    CheckResult,
    Diagnosis,
    Disclosure,
    ExerciseResult,
    Result,
    WrittenAnswer,
)

_ = translator(__file__)
_LEAST_FIRST = get_args(Disclosure)
TOGETHER = "given_answers"


def shows_answers(level: Disclosure) -> bool:
    return level in ("full", "staff")


def disclose(
    result: Result, level: Disclosure, withheld: Mapping[str, float] | None = None
) -> Result:
    """A copy for this level. A result that was already cut further keeps its own level.

    `withheld` names the exercises whose guessable checks must not even show their sum, each with
    the points to show in its place.
    """
    level = min(level, result.disclosure, key=_LEAST_FIRST.index)
    if level == "staff":
        return replace(result, grade=overall_grade(result))
    with language(result.lang):
        exercises = [_cut(each, level, (withheld or {}).get(each.id)) for each in result.exercises]
    shown = replace(result, disclosure=level, staff_notes=[], exercises=exercises, as_declared=[])
    if withheld and not shows_answers(level):
        shown = shown.with_exercises(exercises, grade=None)
    return replace(shown, grade=overall_grade(shown))


def _cut(exercise: ExerciseResult, level: Disclosure, instead: float | None) -> ExerciseResult:
    if not shows_answers(level):
        exercise = _without_answers(exercise, instead)
    if level == "scores":
        return _scores_only(exercise)
    return replace(
        exercise,
        checks=[_without_inputs(check, level) for check in exercise.checks],
        diagnoses=[
            replace(diagnosis, example=None) if level == "hints" else diagnosis
            for diagnosis in exercise.diagnoses
        ],
        guess="",
        suspects=[replace(suspect, edit="") for suspect in exercise.suspects],
    )


def _without_answers(exercise: ExerciseResult, instead: float | None) -> ExerciseResult:
    """No rubric, and one line for all the checks whose own marks would let answers be guessed."""
    exercise = replace(exercise, written=[replace(each, rubric=[]) for each in exercise.written])
    guessable = [check for check in exercise.checks if check.could_be_guessed]
    if not guessable:
        return exercise
    checks = [check for check in exercise.checks if not check.could_be_guessed]
    checks.append(_together(guessable, instead))
    diagnoses = _safe_diagnoses(exercise.diagnoses, {each.name for each in guessable}, instead)
    return replace(
        exercise,
        status=exercise.status if instead is None else "withheld",
        checks=checks,
        diagnoses=diagnoses,
        mistakes=list(dict.fromkeys(each.mistake for each in diagnoses if each.mistake)),
    ).rescored()


def _together(checks: Sequence[CheckResult], instead: float | None) -> CheckResult:
    most = round(sum(check.max_score for check in checks), 4)
    score = round(sum(check.score for check in checks), 4)
    status: Literal["passed", "partial", "failed", "withheld"]
    if instead is not None:
        status, score = "withheld", min(instead, most)
        message = _("These answers are stored. Their points show once your instructor publishes.")
    elif all(check.status == "passed" for check in checks):
        status, message = "passed", ""
    else:
        status = "partial" if score else "failed"
        message = _(
            "Not everything here is right. The marks for each question and the right answers show "
            "once your instructor publishes them. You can change your answers until then, but you "
            "will not see a new score for them first."
        )
    title = _("Your answers to {count} questions", count=len(checks))
    title = checks[0].title if len(checks) == 1 else title
    return CheckResult(TOGETHER, title, status, score, most, message, True, True, guessable=False)


def _safe_diagnoses(
    diagnoses: Sequence[Diagnosis], guessable: set[str], instead: float | None
) -> list[Diagnosis]:
    """A list of mistakes would be a list of the wrong answers, so only the likeliest is named.

    What staff wrote about such a mistake waits, since it may well give the answer.
    """
    kept, may_name_one = [], instead is None
    for diagnosis in diagnoses:
        others = [name for name in diagnosis.checks if name not in guessable]
        if others == diagnosis.checks:
            kept.append(diagnosis)
        elif diagnosis.mistake and others:
            kept.append(replace(diagnosis, comment="", checks=others, example=None))
        elif diagnosis.mistake and may_name_one:
            # Its `why` often states the rule that the question asks for.
            kept.append(replace(diagnosis, why="", comment="", checks=[TOGETHER], example=None))
            may_name_one = False
    return kept


def _without_inputs(check: CheckResult, level: Disclosure) -> CheckResult:
    if check.hidden and not check.personal:
        # Student code can copy its inputs into what it prints or raises.
        error = None if check.error is None else replace(check.error, text="")
        return replace(check, evidence=None, printed="", error=error)
    return replace(check, evidence=None) if check.hidden and level != "full" else check


def _scores_only(exercise: ExerciseResult) -> ExerciseResult:
    """Copies only the fields that may be shown, so that a new field is withheld by default."""
    return ExerciseResult(
        exercise.id,
        exercise.title,
        exercise.status,
        exercise.score,
        exercise.max_score,
        checks=[
            CheckResult(
                c.name,
                c.title,
                c.status,
                c.score,
                c.max_score,
                hidden=c.hidden,
                personal=c.personal,
                guessable=c.guessable,
            )
            for c in exercise.checks
        ],
        written=[
            WrittenAnswer(w.name, w.prompt, "", w.status, w.max_score) for w in exercise.written
        ],
        notes=exercise.notes,
        syntax_error=exercise.syntax_error,
        adjustment=exercise.adjustment,
    )
