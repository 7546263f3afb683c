from random import Random

from grader.checking import Student, check
from searchkit.local import Case, Task, expect
from searchlab.local import Landscape, Queens
from searchvault.local import disguises, random_landscape

from .judge import BEAM, STOCHASTIC
from .models import stochastic


def _legal(task: Task, rng: Random, trap: Landscape, starts: list[int], steps: int) -> list[Case]:
    return [
        Case(task, (landscape, places, steps), runs=20 if task.random else 1)
        for landscape, places in disguises(rng, trap, *starts, shifted=not task.random)
    ]


@check(points=2)
def test_shared_pool(student: Student, rng: Random) -> None:
    """local_beam keeps the highest neighbours, whichever state they come from."""
    trap = Landscape([4, 0, 3, 2, 8, 1, 7, 5])
    rough = Landscape(Random(0).sample(range(100), 30), reach=2)
    expect(student, *_legal(BEAM, rng, trap, [1, 5], 1), *_legal(BEAM, rng, rough, [3, 14, 25], 1))


@check(points=2)
def test_later_steps(student: Student, rng: Random) -> None:
    """local_beam handles shared neighbours, ties, summits and a pool smaller than k."""
    narrow = _legal(BEAM, rng, Landscape([5, 3, 6]), [0, 2], 4)
    shared = _legal(BEAM, rng, Landscape([1, 4, 9, 5, 2]), [1, 3], 3)
    side_by_side = _legal(BEAM, rng, Landscape([1, 8, 9, 2]), [1, 2], 1)
    ties = _legal(BEAM, rng, random_landscape(Random(0), 16, 4, 2), [9, 2, 13], 5)
    boards = [(0, 3, 0, 2, 4, 3), (1, 1, 5, 5, 2, 0), (2, 4, 4, 1, 0, 5)]
    expect(student, *narrow, *shared, *side_by_side, *ties, Case(BEAM, (Queens(6), boards, 3)))


@check(points=1)
def test_stopping(student: Student, rng: Random) -> None:
    """local_beam stops on a goal, or after the right number of steps."""
    trap = Landscape([1, 2, 3, 4, 9, 5], target=9)
    ends = [([1], 0), ([1], 2), ([1], 6), ([0, 4], 2)]
    expect(student, *(case for end in ends for case in _legal(BEAM, rng, trap, *end)))


@check(points=2)
def test_stochastic_draws(student: Student, rng: Random) -> None:
    """stochastic_beam makes k independent draws from one pool, in proportion to value."""
    trap = Landscape([1, 7, 3, 8, 6])
    _stretched, (landscape, starts) = disguises(rng, trap, 1, 3, shifted=False)
    side_by_side = stochastic.case(Landscape([4, 5, 1]), [0, 1], 1, runs=100)
    expect(student, stochastic.case(landscape, starts, 1, runs=2000), side_by_side)


@check(points=2)
def test_stochastic_steps(student: Student, rng: Random) -> None:
    """stochastic_beam keeps k states from step to step, and stops when it should."""
    trap = Landscape([3, 2, 4, 5], target=5)
    cases = [case for steps in (0, 3) for case in _legal(STOCHASTIC, rng, trap, [0, 1], steps)]
    cases += _legal(STOCHASTIC, rng, trap, [0, 3], 1)
    # Two separate walks would always give one state from each side.
    cases.append(stochastic.case(Landscape([1, 3, 4, 2]), [0, 3], 1, runs=80))
    # The first pool has one state, so both draws take it, and k must still be 2 afterwards.
    expect(student, *cases, stochastic.case(Landscape([1, 5, 2]), [0, 2], 2, runs=400))
