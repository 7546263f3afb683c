from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.local import mistakes as shared
from searchkit.local.diagnosing import diagnose_with
from searchkit.recordings import Recording
from searchlab.local import Landscape
from searchvault.local import DiagnosisPlan
from searchvault.wrong_rules import WrongRules

from . import judge_mistakes as mistakes
from .models import Beam, Highest, Stochastic, highest, stochastic

_SUMMIT = Landscape([1, 2], target=2)


def _of_both(model: type[Beam]) -> list[WrongRules[Beam]]:
    return [
        WrongRules(mistakes.NO_SHARED_POOL, model(shares_the_pool=False)),
        WrongRules(mistakes.POOL_OVERWRITTEN, model(expanded=lambda beam: beam[-1:])),
        WrongRules(mistakes.KEEPS_DUPLICATES, model(pools_duplicates=True)),
        WrongRules(mistakes.KEEPS_PARENTS, model(pools_the_parents=True)),
        WrongRules(mistakes.SHUNS_VISITED, model(shunned=lambda beams: set().union(*beams))),
        WrongRules(mistakes.IGNORES_GOAL, model(tested=lambda step, beam: [])),
        WrongRules(mistakes.IGNORES_GOAL, model(tested=lambda step, beam: beam if step else [])),
        WrongRules(mistakes.IGNORES_GOAL, model(tested=lambda step, b: b if step else b[:1])),
        WrongRules(mistakes.SHUNS_VISITED, model(shunned=lambda beams: set(beams[-1]))),
        WrongRules(shared.STEPS_OFF_BY_ONE, model(extra_steps=1)),
        WrongRules(shared.STEPS_OFF_BY_ONE, model(extra_steps=-1)),
        WrongRules(mistakes.STOPS_WITHOUT_GAIN, model(stops_without_gain=True)),
        WrongRules(mistakes.SAME_LIST_REUSED, model(copies_each_beam=False)),
    ]


PLANS = (
    DiagnosisPlan(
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
            highest.case(Landscape([3, 9, 1, 7, 2, 8, 4, 6, 5, 10]), [1, 4, 7], 3),
        ],
        [
            *_of_both(Highest),
            WrongRules(mistakes.KEEPS_THE_WORST, Highest(highest_first=False)),
            WrongRules(mistakes.RANKS_BY_STATE, Highest(rank=lambda problem, state: state)),
            WrongRules(mistakes.BEAM_SHRINKS, Highest(keeps_its_width=False)),
        ],
    ),
    DiagnosisPlan(
        [
            stochastic.case(Landscape([1, 2, 5]), [1], 1, runs=500),
            stochastic.case(_SUMMIT, [0], 2),
            stochastic.case(_SUMMIT, [1], 1),
            stochastic.case(Landscape([2, 1]), [0], 1),
            stochastic.case(Landscape([1, 2, 3], target=3), [0, 2], 1),
            stochastic.case(Landscape([1, 2]), [0, 1], 1, runs=300),
            stochastic.case(Landscape([1, 2, 1, 3]), [0, 2], 1, runs=2000),
            stochastic.case(Landscape([7, 2, 3]), [1], 1, runs=500),
            stochastic.case(Landscape([2, 1]), [1], 3),
        ],
        [
            *_of_both(Stochastic),
            WrongRules(shared.UNIFORM_SELECTION, Stochastic(weight=lambda value: 1)),
            WrongRules(shared.ALWAYS_THE_BEST, Stochastic(takes_the_best=True)),
            WrongRules(
                mistakes.DRAWS_WITHOUT_REPLACEMENT, Stochastic(draws_with_replacement=False)
            ),
            WrongRules(mistakes.DRAWS_WITHOUT_REPLACEMENT, Stochastic(keeps_repeats=False)),
        ],
    ),
)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *PLANS)


def recordings() -> dict[str, Recording]:
    return {plan.task.name: plan.recording() for plan in PLANS}
