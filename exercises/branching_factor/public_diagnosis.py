"""Name a mistake by the wrong formula that gives the same values."""

from collections.abc import Sequence

from grader.checking import (
    Evidence,
    Failure,
    Finding,
    Mistake,
    Outcome,
    Student,
    by_mistake,
    number,
    translator,
)
from searchkit.drawing import Series, draw_chart
from searchkit.recordings import Recording, left_to_the_diagnosis, recording_beside

from . import judge_mistakes as mistakes
from .judge import FUNCTION, TOLERANCE, FunctionFailure, Run, as_number, expect, is_right, told

_ = translator(__file__)

ORDINARY = [Run(12, 2), Run(14, 3), Run(11, 2), Run(30, 4), Run(52, 5), Run(1000, 8), Run(200, 3)]
_STRAIGHT, _WIDE = [Run(2, 2), Run(5, 5)], [Run(200, 1), Run(500, 1)]
_DEEP = [Run(10**9, 60), Run(10**9, 200)]
RUNS = [*ORDINARY, *_STRAIGHT, Run(5, 4), *_WIDE, *_DEEP]
_MOST_LEVELS_DRAWN = 8


def expect_small_cases(student: Student) -> None:
    with left_to_the_diagnosis():
        expect(student, *RUNS)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return explain(student, failures, recording_beside(__file__, FUNCTION, mistakes))


def explain(student: Student, failures: Sequence[Failure], recording: Recording) -> list[Finding]:
    of_function = [f for f in failures if isinstance(f, FunctionFailure) and f.fault != "missing"]
    findings = by_mistake([f for f in failures if f not in of_function])
    outcomes: dict[Run, Outcome] = {}
    for run in RUNS if of_function else ():
        outcomes[run] = outcome = student.attempt(None, FUNCTION, *run)
        if outcome.failure and outcome.failure.fault != "exception":
            break
    wrong = [run for run, outcome in outcomes.items() if not is_right(outcome.value, run)]
    if not wrong:
        return findings
    first = wrong[0]
    mistake = _formula(outcomes, recording) if first in ORDINARY else _limit(outcomes, wrong)
    example = _example(first, outcomes[first], recording.right[RUNS.index(first)])
    return [Finding(mistake, of_function, example), *findings]


def _formula(outcomes: dict[Run, Outcome], recording: Recording) -> Mistake | None:
    """The mistake of a function that is wrong on an ordinary search."""
    numbers = (as_number(outcomes[run].value) for run in ORDINARY if run in outcomes)
    values = [value for value in numbers if value is not None]
    if len(values) < len(ORDINARY):
        return None
    for (mistake,), predicted in recording.wrong:
        if all(abs(value - b) <= TOLERANCE for value, b in zip(values, predicted)):
            return mistake
    error = max(abs(value - b) for value, b in zip(values, recording.right))
    return (
        mistakes.TOO_COARSE if error < (1 if all(map(float.is_integer, values)) else 0.11) else None
    )


def _limit(outcomes: dict[Run, Outcome], wrong: list[Run]) -> Mistake | None:
    """The mistake of a function that is wrong only on extreme searches."""
    raised = {
        run: o.failure.error.type for run, o in outcomes.items() if o.failure and o.failure.error
    }
    first = wrong[0]
    if first in _DEEP and raised.get(first) == "OverflowError":
        return mistakes.OVERFLOWS
    if first in _STRAIGHT and raised.get(first) == "ZeroDivisionError":
        return mistakes.DIVIDES_BY_ZERO
    if first in _WIDE and outcomes.keys() >= set(_WIDE):
        one, other = (as_number(outcomes[run].value) for run in _WIDE)
        if (
            one is not None
            and other is not None
            and 1 < one < first.generated
            and abs(one - other) <= TOLERANCE
        ):
            return mistakes.NARROW_INTERVAL
    return None


def _example(run: Run, outcome: Outcome, right: float) -> Evidence:
    b = as_number(outcome.value)
    example = Evidence(
        text=f"{run.call}: {outcome.failure.message}"
        if outcome.failure
        else told(outcome.value, run),
        expected=number(right, 3),
        got="" if b is None else number(b, 3),
        snippet=f"b = {run.call}\nassert b is not None and abs(b - {right:.3f}) < 0.02, b",
    )
    if b is not None and 0 < b < 1000 and run.depth <= _MOST_LEVELS_DRAWN:
        series = [
            Series(label, [(level, factor**level) for level in range(1, run.depth + 1)], "bars")
            for label, factor in ((_("With your b"), b), (_("With b*"), right))
        ]
        caption = _("The levels below the root must add up to {count}.", count=run.generated)
        example.figures = [draw_chart(series, caption, x_label=_("Depth"), y_label=_("Nodes"))]
    return example
