"""Take out of a Result what its reader may not see."""

from __future__ import annotations

from msgspec.structs import replace

from grader.result import CheckResult, Disclosure, ExerciseResult, Result, WrittenAnswer

_LEAST_FIRST: tuple[Disclosure, ...] = ("scores", "hints", "full", "staff")


def disclose(result: Result, level: Disclosure) -> Result:
    """A copy for this level. A result that was already cut further keeps its own level."""
    level = min(level, result.disclosure, key=_LEAST_FIRST.index)
    if level == "staff":
        return replace(result)
    exercises = [
        _scores_only(exercise) if level == "scores" else _with_feedback(exercise, level)
        for exercise in result.exercises
    ]
    return replace(result, disclosure=level, staff_notes=[], exercises=exercises)


def _with_feedback(exercise: ExerciseResult, level: Disclosure) -> ExerciseResult:
    return replace(
        exercise,
        checks=[_without_inputs(check, level) for check in exercise.checks],
        diagnoses=[
            replace(diagnosis, example=None) if level == "hints" else diagnosis
            for diagnosis in exercise.diagnoses
        ],
    )


def _without_inputs(check: CheckResult, level: Disclosure) -> CheckResult:
    if check.hidden and not check.personal:
        # Student code can copy its inputs into what it prints or raises.
        error = None if check.error is None else replace(check.error, text="")
        return replace(check, evidence=None, printed="", error=error)
    return replace(check, evidence=None) if check.hidden and level == "hints" else check


def _scores_only(exercise: ExerciseResult) -> ExerciseResult:
    """Built from what stays, so that a field added later is withheld by default."""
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
            )
            for c in exercise.checks
        ],
        written=[
            WrittenAnswer(w.name, w.prompt, "", w.status, w.max_score) for w in exercise.written
        ],
        notes=exercise.notes,
    )
