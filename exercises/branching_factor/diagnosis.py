"""Name a mistake by the wrong formula that gives the same values."""

from collections.abc import Callable, Sequence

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

from . import mistakes
from .judge import FUNCTION, TOLERANCE, FunctionFailure, Run, as_number, is_right, told
from .solving import b_star

_ = translator(__file__)

_ORDINARY = [Run(6, 2), Run(14, 3), Run(9, 2), Run(30, 4), Run(52, 5), Run(1000, 8)]
_EXTREME = [Run(1, 1), Run(3, 3), Run(4, 3), Run(200, 1), Run(500, 1), Run(10**9, 60)]
_EXTREME += [Run(10**9, 200)]
_FORMULAS: list[tuple[Mistake, Callable[[int, int], float]]] = [
    (mistakes.ROOT_MISCOUNTED, lambda n, d: b_star(n - 1, d)),
    (mistakes.ROOT_MISCOUNTED, lambda n, d: b_star(n + 1, d)),
    (mistakes.WRONG_NUMBER_OF_LEVELS, lambda n, d: b_star(n, d - 1)),
    (mistakes.WRONG_NUMBER_OF_LEVELS, lambda n, d: b_star(n, d + 1)),
    (mistakes.LAST_LEVEL_ONLY, lambda n, d: n ** (1 / d)),
    (mistakes.LAST_LEVEL_ONLY, lambda n, d: (n + 1) ** (1 / d)),
    (mistakes.NODES_PER_LEVEL, lambda n, d: n / d),
    (mistakes.NODES_PER_LEVEL, lambda n, d: (n + 1) / d),
]
_MOST_LEVELS_DRAWN = 8


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    of_function = [f for f in failures if isinstance(f, FunctionFailure) and f.fault != "missing"]
    findings = by_mistake([f for f in failures if f not in of_function])
    outcomes: dict[Run, Outcome] = {}
    for run in _ORDINARY + _EXTREME if of_function else ():
        outcomes[run] = outcome = student.attempt(None, FUNCTION, *run)
        if outcome.failure and outcome.failure.fault != "exception":
            break
    wrong = [run for run, outcome in outcomes.items() if not is_right(outcome.value, run)]
    if not wrong:
        return findings
    example = _example(wrong[0], outcomes[wrong[0]])
    return [Finding(_mistake(outcomes, wrong), of_function, example), *findings]


def _mistake(outcomes: dict[Run, Outcome], wrong: list[Run]) -> Mistake | None:
    values = {run: b for run, each in outcomes.items() if (b := as_number(each.value)) is not None}
    if values.keys() >= set(_ORDINARY) and wrong[0] in _ORDINARY:
        for mistake, formula in _FORMULAS:
            if all(abs(values[run] - formula(*run)) <= TOLERANCE for run in _ORDINARY):
                return mistake
    first, failure = wrong[0], outcomes[wrong[0]].failure
    raised = failure.error.type if failure and failure.error else None
    if raised == "OverflowError":
        return mistakes.OVERFLOWS
    if raised == "ZeroDivisionError" and first.generated == first.depth:
        return mistakes.DIVIDES_BY_ZERO
    if not values.keys() >= {first, *_ORDINARY}:
        return None
    stuck = [run for run in wrong if abs(values.get(run, 0) - values[first]) <= TOLERANCE]
    if first not in _ORDINARY and len({round(b_star(*run), 1) for run in stuck}) > 1:
        return mistakes.NARROW_INTERVAL
    errors = [abs(values[run] - b_star(*run)) for run in _ORDINARY]
    whole = all(values[run].is_integer() for run in _ORDINARY)
    if first in _ORDINARY and max(errors) < (1 if whole else 0.11):
        return mistakes.TOO_COARSE
    return None


def _example(run: Run, outcome: Outcome) -> Evidence:
    right, b = b_star(*run), as_number(outcome.value)
    example = Evidence(
        text=f"{run.call}: {outcome.failure.message}"
        if outcome.failure
        else told(outcome.value, run),
        expected=number(right, 3),
        got="" if b is None else number(b, 3),
        snippet=f"b = {run.call}\nassert abs(b - {right:.3f}) < 0.02, b",
    )
    if b is not None and 0 < b < 1000 and run.depth <= _MOST_LEVELS_DRAWN:
        series = [
            Series(label, [(level, factor**level) for level in range(1, run.depth + 1)], "bars")
            for label, factor in ((_("With your b"), b), (_("With b*"), right))
        ]
        caption = _("The levels below the root must add up to {count}.", count=run.generated)
        example.figures = [draw_chart(series, caption, x_label=_("Depth"), y_label=_("Nodes"))]
    return example
