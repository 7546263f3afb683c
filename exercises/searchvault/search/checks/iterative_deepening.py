from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.maps import AT_THE_GOAL
from searchkit.search import Case
from searchkit.search.referees.iterative_deepening import DepthLimited, IterativeDeepening
from searchlab import Graph
from searchvault.graphs import disguise, disguises
from searchvault.search import depth_first as traps
from searchvault.search.fairness import same_for_all


def limited(rng: Random, *cases: tuple[Graph, int]) -> list[Case]:
    return [DepthLimited(each, n) for graph, n in cases for each in disguises(rng, graph)]


@check(points=2)
@same_for_all
def test_limit(rng: Random) -> Iterable[Case]:
    """depth_limited goes depth first, as far as its limit and no further."""
    return limited(
        rng,
        (AT_THE_GOAL, 0),
        *((traps.CORRIDOR, limit) for limit in (2, 3)),
        (traps.LONG_DEAD_END, 2),
        (traps.DEEP_FORK, 3),
    )


@check(points=2)
@same_for_all
def test_cutoff_or_failure(rng: Random) -> Iterable[Case]:
    """depth_limited tells a cutoff from a failure."""
    cycles = ((graph, 6) for graph in traps.CYCLES)
    return limited(rng, (traps.UNEVEN, 2), (traps.FORK, 3), (traps.NO_STEP, 1), *cycles)


@check(points=1)
@same_for_all
def test_second_route(rng: Random) -> Iterable[Case]:
    """depth_limited tries a state again when a shorter route reaches it."""
    return limited(
        rng,
        (traps.SHORTCUT, 2),
        (traps.DETOUR, 3),
        (traps.DETOUR, 4),
        (traps.LONG_DETOUR, 4),
    )


@check(points=2)
@same_for_all
def test_fewest_steps(rng: Random) -> Iterable[Case]:
    """Iterative deepening raises its limit by one, and finds the fewest steps."""
    built = (traps.SHORTCUT, traps.LONG_DETOUR, traps.CROSSING_CYCLE, traps.UNEVEN, traps.DEEP_FORK)
    return map(
        IterativeDeepening,
        [*disguises(rng, *built), *(traps.random_acyclic(rng) for _ in range(3))],
    )


@check(points=2)
@same_for_all
def test_knows_when_to_stop(rng: Random) -> Iterable[Case]:
    """Iterative deepening goes as deep as it must, and stops when there is no path."""
    built = (traps.FORK, traps.NO_STEP, *traps.CYCLES)
    return map(IterativeDeepening, [*(disguise(each, rng) for each in built), traps.corridor(25)])
