from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.ida_star import IdaStar
from searchvault.graphs import disguise, disguises
from searchvault.graphs.generators import numbered
from searchvault.graphs.traps import HUGE, TWO_GOALS
from searchvault.search import depth_first as traps
from searchvault.search.fairness import same_for_all


@check(points=3)
@same_for_all
def test_thresholds(rng: Random) -> Iterable[Case]:
    """Starts at h(start), and raises the threshold to the least f that was cut."""
    built = (traps.CORRIDOR, traps.THREE_CUTS, traps.DEEP_CUT, traps.TWO_ROUTES)
    return map(IdaStar, [*disguises(rng, *built), *(disguise(each, rng, 1 / 8) for each in built)])


@check(points=2)
@same_for_all
def test_goal_within_threshold(rng: Random) -> Iterable[Case]:
    """Accepts a goal only within the threshold, with one goal or several."""
    return (IdaStar(each, only_path=True) for each in disguises(rng, traps.EARLY_GOAL, TWO_GOALS))


@check(points=2)
@same_for_all
def test_second_route(rng: Random) -> Iterable[Case]:
    """Tries a state again when a cheaper route reaches it."""
    return (
        IdaStar(each, only_path=True) for each in disguises(rng, *traps.DIAMONDS, traps.SHORTCUT)
    )


@check(points=1)
@same_for_all
def test_depth_first(rng: Random) -> Iterable[Case]:
    """Goes through each iteration depth first."""
    return map(IdaStar, disguises(rng, traps.DEEP_FORK))


@check(points=1)
@same_for_all
def test_no_path(rng: Random) -> Iterable[Case]:
    """Ends when there is no path, with or without cycles."""
    built = (traps.FORK, traps.NO_STEP, *traps.CYCLES)
    return (IdaStar(each, only_path=True) for each in (disguise(each, rng) for each in built))


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Keeps to every rule, on built and on random graphs."""
    drawn = [traps.random_acyclic(rng) for _ in range(3)]
    unusual = numbered(traps.TWO_ROUTES), disguise(traps.TWO_ROUTES, rng, HUGE)
    # The built graphs make this verdict the same for every student.
    built = (traps.CROSSING_CYCLE, traps.THREE_CUTS, traps.DEEP_FORK, traps.EARLY_GOAL, traps.FORK)
    return map(IdaStar, [*disguises(rng, *traps.DIAMONDS, *built), *drawn, *unusual])
