from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.best_first import WeightedAStar
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search.fairness import same_for_all


def exact_weights(rng: Random, *weights: float) -> list[Case]:
    return [
        WeightedAStar(disguise(traps.balance(w, margin), rng, scale), w)
        for w in weights
        for margin, scale in ((-1, None), (1, None), (-1, 1 / 1024), (1, 1 / 1024))
    ]


@check(points=2)
@same_for_all
def test_orders_by_f(rng: Random) -> Iterable[Case]:
    """Orders the frontier by exactly g + w·h, for whole and fractional weights."""
    yield from exact_weights(rng, 1, 1.25, 3, 12.5)
    built = disguises(rng, traps.MANY_CHEAP_STEPS, traps.SMALL_STEPS_ADD_UP)
    yield from (WeightedAStar(each, 2) for each in built)


@check(points=1)
@same_for_all
def test_small_weights(rng: Random) -> Iterable[Case]:
    """Is uniform-cost search at w = 0, and stays optimal up to w = 1."""
    yield from exact_weights(rng, 0, 0.5)
    yield from (WeightedAStar(each, 0) for each in disguises(rng, traps.DEAR_BUT_CLOSE))


@check(points=1)
@same_for_all
def test_stops_at_the_right_time(rng: Random) -> Iterable[Case]:
    """Stops neither too early nor too late, with one goal or several."""
    built = disguises(rng, traps.EARLY_GOAL, traps.TWO_GOALS, traps.WORK_LEFT_OVER)
    return (WeightedAStar(each, 1.5) for each in built)


@check(points=1)
@same_for_all
def test_keeps_the_best_route(rng: Random) -> Iterable[Case]:
    """Keeps the cheapest of several routes to a state."""
    built = disguises(rng, traps.CHEAPER_ROUTE, traps.OVERTAKING, traps.DEARER_ROUTE)
    return (WeightedAStar(each, 1.5) for each in built)


@check(points=1)
@same_for_all
def test_repeated_states(rng: Random) -> Iterable[Case]:
    """Copes with ties, cycles and a great many routes to one state."""
    built = disguises(rng, traps.CYCLE_WITHOUT_PATH)
    return (WeightedAStar(each, 2) for each in [disguise(traps.ladder(), rng), *built])


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Expands in a legal order on random graphs, with any kind of state and size of cost."""
    drawn = [
        (disguise(random_graph(rng, 16, two_way=two_way), rng), w)
        for w, two_way in ((1, False), (1.5, True), (2.5, False), (4, True))
    ]
    unusual = numbered(drawn[0][0]), disguise(traps.MANY_CHEAP_STEPS, rng, traps.HUGE)
    drawn += [(graph, 2) for graph in unusual]
    return (WeightedAStar(graph, w) for graph, w in drawn)
