from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchlab.local import Landscape
from searchvault.local import Syllabus, diagnose_with

from . import mistakes
from .models import acceptance, annealing, schedule, temperature

_OF_THE_FORMULA = [mistakes.WRONG_SIGN, mistakes.MISUSES_TEMPERATURE, mistakes.WRONG_BASE]
_FORMULA_VARIANTS = [
    "wrong_sign__exponent",
    "misuses_temperature__left_out",
    "misuses_temperature__outside",
]

SYLLABUSES = (
    Syllabus(
        [acceptance.case(*move) for move in [(1, 2), (-1, 2), (3, 4), (0, 2), (-1, 0.001)]],
        acceptance,
        [*_OF_THE_FORMULA, mistakes.PROBABILITY_ABOVE_ONE, mistakes.OVERFLOWS_WHEN_COLD],
        _FORMULA_VARIANTS,
    ),
    Syllabus(
        [temperature.case(1, 0.5), temperature.case(3, 0.8)],
        temperature,
        [mistakes.NEGATIVE_TEMPERATURE, mistakes.WRONG_BASE, mistakes.MISUSES_TEMPERATURE],
    ),
    Syllabus(
        [schedule.case(8, 0.75, 4), schedule.case(2, 0.5, 1), schedule.case(1, 0.5, 2)],
        schedule,
        [
            mistakes.NOT_GEOMETRIC,
            mistakes.SKIPS_INITIAL_TEMPERATURE,
            mistakes.SCHEDULE_ENDS_WRONGLY,
        ],
        [
            "not_geometric__complement",
            "skips_initial_temperature__only",
            "schedule_ends_wrongly__late",
        ],
    ),
    Syllabus(
        [
            annealing.case(Landscape([1, 2]), 0, [1]),
            annealing.case(Landscape([1, 1]), 0, [1]),
            annealing.case(Landscape([4, 1]), 0, [2], runs=2000),
            annealing.case(Landscape([2, 1]), 0, [4], runs=600),
            annealing.case(Landscape([2, 1, 3]), 1, [1], runs=200),
            annealing.case(Landscape([1, 2]), 0, [100, 0.1], runs=100),
            annealing.case(Landscape([3, 2, 1]), 0, [1, 1], runs=1500),
            annealing.case(Landscape([2, 1]), 0, [0.1, 100], runs=100),
        ],
        annealing,
        [
            *_OF_THE_FORMULA,
            mistakes.INVERTED_TEST,
            mistakes.NEVER_ACCEPTS_A_LOSS,
            mistakes.THRESHOLD_FOR_CHANCE,
            mistakes.NEVER_COOLS,
            mistakes.STALE_VALUE,
            mistakes.PROPOSES_THE_BEST,
            mistakes.REFUSALS_NOT_RECORDED,
            mistakes.STOPS_AT_FIRST_REFUSAL,
            mistakes.STEPS_OFF_BY_ONE,
        ],
        [
            *_FORMULA_VARIANTS,
            "inverted_test__always",
            "never_accepts_a_loss__nor_a_tie",
            "stale_value__best",
            "steps_off_by_one__first",
        ],
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *SYLLABUSES)
