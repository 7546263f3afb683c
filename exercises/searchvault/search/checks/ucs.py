from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.best_first import Ucs
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search.fairness import same_for_all


@check(points=1.5)
@same_for_all
def test_stops_at_the_right_time(rng: Random) -> Iterable[Case]:
    """Stops neither too early nor too late, with one goal or several."""
    return map(Ucs, disguises(rng, traps.EARLY_GOAL, traps.TWO_GOALS, traps.WORK_LEFT_OVER))


@check(points=1.5)
@same_for_all
def test_keeps_the_best_route(rng: Random) -> Iterable[Case]:
    """Keeps the cheapest of several routes to a state."""
    return map(Ucs, disguises(rng, traps.CHEAPER_ROUTE, traps.OVERTAKING, traps.DEARER_ROUTE))


@check(points=1)
@same_for_all
def test_orders_by_g(rng: Random) -> Iterable[Case]:
    """Orders the frontier by the exact cost of the whole route."""
    built = (traps.MANY_CHEAP_STEPS, traps.SMALL_STEPS_ADD_UP, traps.balance(1, 1))
    scaled = [disguise(trap, rng, scale) for trap in built for scale in (None, 1 / 64)]
    return map(Ucs, [*scaled, disguise(traps.MANY_CHEAP_STEPS, rng, traps.HUGE)])


@check(points=1)
@same_for_all
def test_repeated_states(rng: Random) -> Iterable[Case]:
    """Copes with ties, cycles and a great many routes to one state."""
    return map(Ucs, [disguise(traps.ladder(), rng), *disguises(rng, traps.CYCLE_WITHOUT_PATH)])


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Expands in a legal order on random graphs, with names or numbers for states."""
    drawn = [random_graph(rng, 16, "none", two_way) for two_way in (False, True, False, True)]
    return map(Ucs, [*(disguise(graph, rng) for graph in drawn), numbered(drawn[0])])
