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
    far_apart = Case(BEAM, (Landscape(rng.sample(range(100), 30), reach=2), [3, 14, 25], 1))
    expect(student, rng, *_legal(BEAM, rng, trap, [1, 5], 1), far_apart)


@check(points=2)
def test_later_steps(student: Student, rng: Random) -> None:
    """local_beam handles shared neighbours, ties, summits and a pool smaller than k."""
    narrow = _legal(BEAM, rng, Landscape([5, 3, 6]), [0, 2], 4)
    shared = _legal(BEAM, rng, Landscape([1, 4, 9, 5, 2]), [1, 3], 3)
    side_by_side = _legal(BEAM, rng, Landscape([1, 8, 9, 2]), [1, 2], 1)
    ties = Case(BEAM, (random_landscape(rng, 16, 4, 2), rng.sample(range(16), 3), 5))
    boards = [(row, *Queens(6).random_state(rng)[1:]) for row in range(3)]
    expect(student, rng, *narrow, *shared, *side_by_side, ties, Case(BEAM, (Queens(6), boards, 3)))


@check(points=1)
def test_stopping(student: Student, rng: Random) -> None:
    """local_beam stops on a goal, or after the right number of steps."""
    trap = Landscape([1, 2, 3, 4, 9, 5], target=9)
    ends = [([1], 0), ([1], 2), ([1], 6), ([0, 4], 2)]
    expect(student, rng, *(case for end in ends for case in _legal(BEAM, rng, trap, *end)))


@check(points=2)
def test_stochastic_draws(student: Student, rng: Random) -> None:
    """stochastic_beam makes k independent draws from one pool, in proportion to value."""
    trap = Landscape([1, 7, 3, 8, 6])
    landscape, starts = rng.choice(list(disguises(rng, trap, 1, 3, shifted=False)))
    side_by_side = stochastic.case(Landscape([4, 5, 1]), [0, 1], 1, runs=100)
    expect(student, rng, stochastic.case(landscape, starts, 1, runs=2000), side_by_side)


@check(points=2)
def test_stochastic_steps(student: Student, rng: Random) -> None:
    """stochastic_beam keeps k states from step to step, and stops when it should."""
    trap = Landscape([3, 2, 4, 5], target=5)
    cases = [case for steps in (0, 3) for case in _legal(STOCHASTIC, rng, trap, [0, 1], steps)]
    cases += _legal(STOCHASTIC, rng, trap, [0, 3], 1)
    # The first pool has one state, so both draws take it, and k must still be 2 afterwards.
    expect(student, rng, *cases, stochastic.case(Landscape([1, 5, 2]), [0, 2], 2, runs=400))
