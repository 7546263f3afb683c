from random import Random

from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL
from searchkit.search import expect
from searchkit.search.referees.iterative_deepening import DepthLimited, IterativeDeepening
from searchlab import Graph
from searchvault.graphs import disguise, disguises
from searchvault.search import depth_first as traps


def expect_limited(student: Student, rng: Random, *cases: tuple[Graph, int]) -> None:
    expect(student, (DepthLimited(each, n) for graph, n in cases for each in disguises(rng, graph)))


@check(points=2)
def test_limit(student: Student, rng: Random) -> None:
    """depth_limited goes depth first, as far as its limit and no further."""
    expect_limited(
        student,
        rng,
        (AT_THE_GOAL, 0),
        *((traps.CORRIDOR, limit) for limit in (2, 3)),
        (traps.LONG_DEAD_END, 2),
        (traps.DEEP_FORK, 3),
    )


@check(points=2)
def test_cutoff_or_failure(student: Student, rng: Random) -> None:
    """depth_limited tells a cutoff from a failure."""
    cycles = ((graph, 6) for graph in traps.CYCLES)
    expect_limited(student, rng, (traps.UNEVEN, 2), (traps.FORK, 3), (traps.NO_STEP, 1), *cycles)


@check(points=1)
def test_second_route(student: Student, rng: Random) -> None:
    """depth_limited tries a state again when a shorter route reaches it."""
    expect_limited(
        student,
        rng,
        (traps.SHORTCUT, 2),
        (traps.DETOUR, 3),
        (traps.DETOUR, 4),
        (traps.LONG_DETOUR, 4),
    )


@check(points=2)
def test_fewest_steps(student: Student, rng: Random) -> None:
    """iterative_deepening raises its limit by one, and finds the fewest steps."""
    built = (traps.SHORTCUT, traps.LONG_DETOUR, traps.CROSSING_CYCLE, traps.UNEVEN, traps.DEEP_FORK)
    expect(
        student,
        map(
            IterativeDeepening,
            [*disguises(rng, *built), *(traps.random_acyclic(rng) for _ in range(3))],
        ),
    )


@check(points=2)
def test_knows_when_to_stop(student: Student, rng: Random) -> None:
    """iterative_deepening goes as deep as it must, and stops when there is no path."""
    built = (traps.FORK, traps.NO_STEP, *traps.CYCLES)
    expect(
        student,
        map(IterativeDeepening, [*(disguise(each, rng) for each in built), traps.corridor(25)]),
    )
