import operator
from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.local.diagnosing import diagnose_with
from searchkit.recordings import Recording
from searchlab.local import Climbs, Landscape
from searchvault.local import DiagnosisPlan
from searchvault.wrong_rules import WrongRules

from . import judge_mistakes as mistakes
from .models import (
    Cost,
    FirstChoice,
    Restart,
    Steepest,
    Stochastic,
    cost,
    first_choice,
    highest,
    restart,
    steepest,
    stochastic,
)

_TWO_HILLS = Climbs([[0], [1, 0], [2]])


def _first_higher(gains: dict[int, float]) -> int:
    return next((state for state in gains if gains[state] > 0), highest(gains))


def _last_higher(gains: dict[int, float]) -> int:
    return next((state for state in reversed(gains) if gains[state] > 0), highest(gains))


PLANS = (
    DiagnosisPlan(
        [
            steepest.case(Landscape([1, 2, 3]), 0, 0),
            steepest.case(Landscape([2, 1, 3]), 1, 0),
            steepest.case(Landscape([3, 1, 2]), 1, 0),
            steepest.case(Landscape([-3, -2, -1]), 0, 0),
            steepest.case(Landscape([2, 2, 1, 3]), 0, 0),
            steepest.case(Landscape([2, 2, 1, 3]), 0, 2),
            steepest.case(Landscape([1, 1, 2, 2, 3]), 0, 1),
            steepest.case(Landscape([4, 3, 2, 1]), 2, 0),
            steepest.case(Landscape([1, 2, 2, 1, 3]), 0, 4),
            steepest.case(Landscape([3, 5, 1, 4, 2, 0, 6], reach=2), 2, 0),
        ],
        [
            WrongRules(mistakes.CLIMBS_DOWNHILL, Steepest(sign=-1)),
            WrongRules(mistakes.NOT_THE_STEEPEST, Steepest(chosen=_first_higher)),
            WrongRules(mistakes.NOT_THE_STEEPEST, Steepest(chosen=_last_higher)),
            WrongRules(mistakes.STOPS_AFTER_ONE_STEP, Steepest(repeats=False)),
            WrongRules(mistakes.STEPS_OFF_THE_SUMMIT, Steepest(records_refused_move=True)),
            WrongRules(mistakes.ASSUMES_POSITIVE_VALUES, Steepest(floor=0)),
            WrongRules(mistakes.ENDLESS_PLATEAU, Steepest(limits_sideways=False)),
            WrongRules(mistakes.NEVER_MOVES_SIDEWAYS, Steepest(moves_sideways=False)),
            WrongRules(mistakes.SIDEWAYS_OFF_BY_ONE, Steepest(extra_sideways=1)),
            WrongRules(mistakes.SIDEWAYS_OFF_BY_ONE, Steepest(extra_sideways=-1)),
            WrongRules(mistakes.SIDEWAYS_COUNT_NOT_RESET, Steepest(resets_sideways=False)),
        ],
    ),
    DiagnosisPlan(
        [
            stochastic.case(Landscape([1, 2, 3]), 0),
            stochastic.case(Landscape([2, 1, 7]), 1, runs=1500),
            stochastic.case(Landscape([3, 2.9, 3.3]), 1, runs=600),
            stochastic.case(Landscape([8, 6, 1, 2, 3]), 2, runs=600),
            stochastic.case(Landscape([1, 3, 3, 2]), 3),
        ],
        [
            WrongRules(mistakes.IGNORES_STEEPNESS, Stochastic(weight=lambda here, there: 1)),
            WrongRules(mistakes.WEIGHTS_BY_VALUE, Stochastic(weight=lambda here, there: there)),
            WrongRules(mistakes.ALWAYS_THE_BEST, Stochastic(takes_the_best=True)),
            WrongRules(mistakes.STOPS_AFTER_ONE_STEP, Stochastic(repeats=False)),
        ],
    ),
    DiagnosisPlan(
        [
            first_choice.case(Landscape([1, 2, 3]), 1, 1, runs=400),
            first_choice.case(Landscape([2, 1, 3]), 1, 1, runs=200),
            first_choice.case(Landscape([2, 2, 1, 3]), 1, 1),
            first_choice.case(Landscape([1, 2, 3, 4, 5, 6]), 1, 2, runs=1200),
            first_choice.case(Landscape([1, 2]), 0, 3),
            first_choice.case(Landscape([5, 4, 3, 2, 1]), 4, 1, runs=400),
            first_choice.case(Landscape([6, 5, 4, 3, 2, 1]), 4, 3, runs=1800),
        ],
        [
            WrongRules(
                mistakes.SCANS_EVERY_NEIGHBOUR, FirstChoice(preferred=lambda higher: higher)
            ),
            WrongRules(
                mistakes.SCANS_EVERY_NEIGHBOUR, FirstChoice(preferred=lambda higher: higher[:1])
            ),
            WrongRules(mistakes.ACCEPTS_LEVEL_MOVES, FirstChoice(accepts=operator.ge)),
            WrongRules(mistakes.PATIENCE_OFF_BY_ONE, FirstChoice(extra_patience=1)),
            WrongRules(mistakes.PATIENCE_OFF_BY_ONE, FirstChoice(extra_patience=-1)),
            WrongRules(mistakes.PATIENCE_NOT_RESET, FirstChoice(misses_after_a_move=lambda n: n)),
            WrongRules(
                mistakes.PATIENCE_NOT_RESET, FirstChoice(misses_after_a_move=lambda n: n + 1)
            ),
        ],
    ),
    DiagnosisPlan(
        [
            restart.case(Landscape([2, 1, 3], target=3), _TWO_HILLS, 2, runs=400),
            restart.case(Landscape([3, 1, 2]), _TWO_HILLS, 2, runs=800),
            restart.case(Landscape([-2, -3, -1]), _TWO_HILLS, 1, runs=100),
        ],
        [
            WrongRules(mistakes.RESTARTS_FROM_SAME_STATE, Restart(draws_each_start=False)),
            WrongRules(mistakes.RESTARTS_AFTER_GOAL, Restart(stops_at_goal=False)),
            WrongRules(
                mistakes.FORGETS_BEST_CLIMB, Restart(remembered=lambda reached: reached[-1:])
            ),
            WrongRules(mistakes.FORGETS_BEST_CLIMB, Restart(remembered=lambda reached: [])),
            WrongRules(mistakes.ATTEMPTS_OFF_BY_ONE, Restart(extra_attempts=1)),
            WrongRules(mistakes.ATTEMPTS_OFF_BY_ONE, Restart(extra_attempts=-1)),
            WrongRules(mistakes.ASSUMES_POSITIVE_VALUES, Restart(floor=0)),
        ],
    ),
    DiagnosisPlan(
        [cost.case(0.5, 4, 3), cost.case(0.25, 10, 2), cost.case(1.0, 4, 3), cost.case(0.3, 2, 5)],
        [
            WrongRules(mistakes.MISCOUNTS_FAILURES, Cost(steps=lambda p, s, f: s + 1 / p * f)),
            WrongRules(
                mistakes.MISCOUNTS_FAILURES, Cost(steps=lambda p, s, f: p * s + (1 - p) * f)
            ),
            WrongRules(mistakes.MISCOUNTS_FAILURES, Cost(steps=lambda p, s, f: 1 / p * s)),
            WrongRules(mistakes.COUNTS_RESTARTS_NOT_CLIMBS, Cost(climbs=lambda p: 1 / p - 1)),
        ],
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *PLANS)


def recordings() -> dict[str, Recording]:
    return {plan.task.name: plan.recording() for plan in PLANS}
