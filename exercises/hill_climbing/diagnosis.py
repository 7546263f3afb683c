from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchlab.local import Climbs, Landscape
from searchvault.local import Syllabus, diagnose_with

from . import mistakes
from .models import cost, first_choice, restart, steepest, stochastic

_TWO_HILLS = Climbs([[0], [1, 0], [2]])

SYLLABUSES = (
    Syllabus(
        [
            steepest.case(Landscape([1, 2, 3]), 0, 0),
            steepest.case(Landscape([2, 1, 3]), 1, 0),
            steepest.case(Landscape([3, 1, 2]), 1, 0),
            steepest.case(Landscape([-3, -2, -1]), 0, 0),
            steepest.case(Landscape([2, 2, 1, 3]), 0, 0),
            steepest.case(Landscape([2, 2, 1, 3]), 0, 2),
            steepest.case(Landscape([1, 1, 2, 2, 3]), 0, 1),
        ],
        steepest,
        [
            mistakes.CLIMBS_DOWNHILL,
            mistakes.NOT_THE_STEEPEST,
            mistakes.STOPS_AFTER_ONE_STEP,
            mistakes.STEPS_OFF_THE_SUMMIT,
            mistakes.ASSUMES_POSITIVE_VALUES,
            mistakes.ENDLESS_PLATEAU,
            mistakes.NEVER_MOVES_SIDEWAYS,
            mistakes.SIDEWAYS_OFF_BY_ONE,
            mistakes.SIDEWAYS_COUNT_NOT_RESET,
        ],
        ["not_the_steepest__last", "sideways_off_by_one__short"],
    ),
    Syllabus(
        [
            stochastic.case(Landscape([1, 2, 3]), 0),
            stochastic.case(Landscape([2, 1, 7]), 1, runs=1500),
            stochastic.case(Landscape([3, 2.9, 3.3]), 1, runs=600),
        ],
        stochastic,
        [
            mistakes.IGNORES_STEEPNESS,
            mistakes.WEIGHTS_BY_VALUE,
            mistakes.ALWAYS_THE_BEST,
            mistakes.STOPS_AFTER_ONE_STEP,
        ],
    ),
    Syllabus(
        [
            first_choice.case(Landscape([1, 2, 3]), 1, 1, runs=400),
            first_choice.case(Landscape([2, 1, 3]), 1, 1, runs=200),
            first_choice.case(Landscape([2, 2, 1, 3]), 1, 1),
            first_choice.case(Landscape([1, 2, 3, 4, 5, 6]), 1, 2, runs=1200),
        ],
        first_choice,
        [
            mistakes.SCANS_EVERY_NEIGHBOUR,
            mistakes.ACCEPTS_LEVEL_MOVES,
            mistakes.PATIENCE_OFF_BY_ONE,
            mistakes.PATIENCE_NOT_RESET,
        ],
        [
            "scans_every_neighbour__in_order",
            "patience_off_by_one__short",
            "patience_not_reset__counts_draws",
        ],
    ),
    Syllabus(
        [
            restart.case(Landscape([2, 1, 3], target=3), _TWO_HILLS, 2, runs=400),
            restart.case(Landscape([3, 1, 2]), _TWO_HILLS, 2, runs=400),
            restart.case(Landscape([-2, -3, -1]), _TWO_HILLS, 1, runs=100),
        ],
        restart,
        [
            mistakes.RESTARTS_FROM_SAME_STATE,
            mistakes.RESTARTS_AFTER_GOAL,
            mistakes.FORGETS_BEST_CLIMB,
            mistakes.ATTEMPTS_OFF_BY_ONE,
            mistakes.ASSUMES_POSITIVE_VALUES,
        ],
        ["forgets_best_climb__none", "attempts_off_by_one__short"],
    ),
    Syllabus(
        [cost.case(0.5, 4, 3), cost.case(0.25, 10, 2), cost.case(1.0, 4, 3), cost.case(0.3, 2, 5)],
        cost,
        [mistakes.MISCOUNTS_FAILURES, mistakes.COUNTS_RESTARTS_NOT_CLIMBS],
        ["miscounts_failures__one_climb", "miscounts_failures__all_succeed"],
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *SYLLABUSES)
