from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchlab.local import Landscape
from searchvault.local import Syllabus, diagnose_with

from . import mistakes
from .models import highest, stochastic

_OF_BOTH = [
    mistakes.NO_SHARED_POOL,
    mistakes.POOL_OVERWRITTEN,
    mistakes.KEEPS_DUPLICATES,
    mistakes.KEEPS_PARENTS,
    mistakes.SHUNS_VISITED,
    mistakes.IGNORES_GOAL,
    mistakes.STEPS_OFF_BY_ONE,
    mistakes.STOPS_WITHOUT_GAIN,
    mistakes.SAME_LIST_REUSED,
]
_VARIANTS = [
    "ignores_goal__in_starts",
    "ignores_goal__past_first_state",
    "shuns_visited__in_beam",
    "steps_off_by_one__short",
]
_SUMMIT = Landscape([1, 2], target=2)

SYLLABUSES = (
    Syllabus(
        [
            highest.case(Landscape([3, 1, 2]), [1], 1),
            highest.case(Landscape([2, 1, 3]), [1], 1),
            highest.case(Landscape([2, 1]), [0], 1),
            highest.case(_SUMMIT, [0], 2),
            highest.case(_SUMMIT, [1], 1),
            highest.case(Landscape([1, 2, 3], target=3), [0, 2], 1),
            highest.case(Landscape([1, 3, 2, 4]), [1, 2], 1),
            highest.case(Landscape([4, 1, 5, 3, 2]), [1, 4], 1),
            highest.case(Landscape([1, 3, 2]), [0, 2], 1),
            highest.case(Landscape([1, 3, 2]), [0, 2], 2),
        ],
        highest,
        [*_OF_BOTH, mistakes.KEEPS_THE_WORST, mistakes.RANKS_BY_STATE, mistakes.BEAM_SHRINKS],
        _VARIANTS,
    ),
    Syllabus(
        [
            stochastic.case(Landscape([1, 2, 5]), [1], 1, runs=500),
            stochastic.case(_SUMMIT, [0], 2),
            stochastic.case(_SUMMIT, [1], 1),
            stochastic.case(Landscape([2, 1]), [0], 1),
            stochastic.case(Landscape([1, 2, 3], target=3), [0, 2], 1),
            stochastic.case(Landscape([1, 2]), [0, 1], 1, runs=300),
            stochastic.case(Landscape([1, 2, 1, 3]), [0, 2], 1, runs=800),
        ],
        stochastic,
        [
            *_OF_BOTH,
            mistakes.UNIFORM_SELECTION,
            mistakes.ALWAYS_THE_BEST,
            mistakes.DRAWS_WITHOUT_REPLACEMENT,
        ],
        [*_VARIANTS, "draws_without_replacement__merged"],
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *SYLLABUSES)
