import math
import operator
from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.local.diagnosing import diagnose_with
from searchkit.recordings import Recording
from searchlab.local import Landscape
from searchvault.local import DiagnosisPlan
from searchvault.wrong_rules import WrongRules

from . import judge_mistakes as mistakes
from .models import (
    Acceptance,
    Annealing,
    Formula,
    Schedule,
    Temperature,
    acceptance,
    annealing,
    schedule,
    temperature,
)


def _wrong_formulas(model: type[Formula]) -> list[WrongRules[Formula]]:
    return [
        WrongRules(mistakes.WRONG_SIGN, model(loss_sign=-1)),
        WrongRules(mistakes.MISUSES_TEMPERATURE, model(exponent=lambda loss, t: -loss * t)),
        WrongRules(mistakes.MISUSES_TEMPERATURE, model(exponent=lambda loss, t: -loss)),
        WrongRules(mistakes.MISUSES_TEMPERATURE, model(divides_after_the_power=True)),
        WrongRules(mistakes.WRONG_BASE, model(base=2)),
    ]


PLANS = (
    DiagnosisPlan(
        [
            acceptance.case(*move)
            for move in [(1, 2), (-1, 2), (3, 4), (0, 2), (0.5, 3), (6, 1.5), (-1, 0.001)]
        ],
        [
            WrongRules(mistakes.WRONG_SIGN, Acceptance(exponent=lambda loss, t: loss / t)),
            *_wrong_formulas(Acceptance),
            WrongRules(
                mistakes.PROBABILITY_ABOVE_ONE, Acceptance(power=lambda loss, x: math.exp(x))
            ),
            WrongRules(
                mistakes.OVERFLOWS_WHEN_COLD, Acceptance(power=lambda loss, x: min(1, math.exp(x)))
            ),
        ],
    ),
    DiagnosisPlan(
        [temperature.case(1, 0.5), temperature.case(3, 0.8), temperature.case(0.5, 0.1)],
        [
            WrongRules(
                mistakes.NEGATIVE_TEMPERATURE, Temperature(formula=lambda loss, ln: loss / ln)
            ),
            WrongRules(mistakes.WRONG_BASE, Temperature(base=10)),
            WrongRules(
                mistakes.MISUSES_TEMPERATURE, Temperature(formula=lambda loss, ln: -ln / loss)
            ),
        ],
    ),
    DiagnosisPlan(
        [schedule.case(*each) for each in [(8, 0.75, 4), (2, 0.5, 1), (1, 0.5, 2), (3, 0.25, 0.1)]],
        [
            WrongRules(mistakes.NOT_GEOMETRIC, Schedule(cooled=lambda t, alpha: t - alpha)),
            WrongRules(mistakes.NOT_GEOMETRIC, Schedule(cooled=lambda t, alpha: t * (1 - alpha))),
            WrongRules(mistakes.SKIPS_INITIAL_TEMPERATURE, Schedule(kept=lambda each: each[1:])),
            WrongRules(mistakes.SKIPS_INITIAL_TEMPERATURE, Schedule(kept=lambda each: each[1:-1])),
            WrongRules(mistakes.SCHEDULE_ENDS_WRONGLY, Schedule(is_hot_enough=operator.gt)),
            WrongRules(mistakes.SCHEDULE_ENDS_WRONGLY, Schedule(kept=lambda each: each)),
        ],
    ),
    DiagnosisPlan(
        [
            annealing.case(Landscape([1, 2]), 0, [1]),
            annealing.case(Landscape([1, 1]), 0, [1]),
            annealing.case(Landscape([4, 1]), 0, [2], runs=2000),
            annealing.case(Landscape([2, 1]), 0, [4], runs=600),
            annealing.case(Landscape([2, 1, 3]), 1, [1], runs=200),
            annealing.case(Landscape([1, 2]), 0, [100, 0.1], runs=100),
            annealing.case(Landscape([3, 2, 1]), 0, [1, 1], runs=1500),
            annealing.case(Landscape([2, 1]), 0, [0.1, 100], runs=100),
            annealing.case(Landscape([1, 1]), 1, [4, 3, 2, 1]),
            annealing.case(Landscape([4, 1, 2]), 0, [100, 0.1], runs=100),
        ],
        [
            *_wrong_formulas(Annealing),
            WrongRules(
                mistakes.INVERTED_TEST, Annealing(moves=lambda loss, p: 1 - p if loss > 0 else 1)
            ),
            WrongRules(mistakes.INVERTED_TEST, Annealing(moves=lambda loss, p: 1 - p)),
            WrongRules(mistakes.NEVER_ACCEPTS_A_LOSS, Annealing(moves=lambda loss, p: loss <= 0)),
            WrongRules(mistakes.NEVER_ACCEPTS_A_LOSS, Annealing(moves=lambda loss, p: loss < 0)),
            WrongRules(mistakes.ACCEPTS_EVERY_MOVE, Annealing(moves=lambda loss, p: 1)),
            WrongRules(mistakes.THRESHOLD_FOR_CHANCE, Annealing(moves=lambda loss, p: p > 0.5)),
            WrongRules(mistakes.NEVER_COOLS, Annealing(cools=False)),
            WrongRules(mistakes.STALE_VALUE, Annealing(compared_value=lambda values: values[0])),
            WrongRules(mistakes.STALE_VALUE, Annealing(compared_value=max)),
            WrongRules(mistakes.PROPOSES_THE_BEST, Annealing(proposes_the_best=True)),
            WrongRules(mistakes.REFUSALS_NOT_RECORDED, Annealing(records_refusals=False)),
            WrongRules(mistakes.STOPS_AT_FIRST_REFUSAL, Annealing(stops_at_refusal=True)),
            WrongRules(mistakes.STEPS_OFF_BY_ONE, Annealing(last_step=-1)),
            WrongRules(mistakes.STEPS_OFF_BY_ONE, Annealing(first_step=1)),
        ],
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *PLANS)


def recordings() -> dict[str, Recording]:
    return {plan.task.name: plan.recording() for plan in PLANS}
