from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.best_first import AStar
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search.fairness import same_for_all


@check(points=2)
@same_for_all
def test_stops_at_the_right_time(rng: Random) -> Iterable[Case]:
    """Stops neither too early nor too late, with one goal or several."""
    return map(AStar, disguises(rng, traps.EARLY_GOAL, traps.TWO_GOALS, traps.WORK_LEFT_OVER))


@check(points=2)
@same_for_all
def test_keeps_the_best_route(rng: Random) -> Iterable[Case]:
    """Keeps the cheapest of several routes to a state."""
    return map(AStar, disguises(rng, traps.CHEAPER_ROUTE, traps.OVERTAKING, traps.DEARER_ROUTE))


@check(points=2)
@same_for_all
def test_orders_by_f(rng: Random) -> Iterable[Case]:
    """Orders the frontier by exactly g + h."""
    built = (
        traps.balance(1, -1),
        traps.balance(1, 1),
        traps.MANY_CHEAP_STEPS,
        traps.SMALL_STEPS_ADD_UP,
    )
    return map(AStar, (disguise(trap, rng, scale) for trap in built for scale in (None, 1 / 1024)))


@check(points=2)
@same_for_all
def test_reopens_states(rng: Random) -> Iterable[Case]:
    """Stays optimal when the heuristic is admissible but not consistent."""
    drawn = [disguise(random_graph(rng, 12, "admissible"), rng) for _ in range(3)]
    return map(AStar, [*disguises(rng, traps.REOPENING, traps.DEEP_REOPENING), *drawn])


@check(points=1)
@same_for_all
def test_repeated_states(rng: Random) -> Iterable[Case]:
    """Copes with ties, cycles and a great many routes to one state."""
    return map(AStar, [disguise(traps.ladder(), rng), *disguises(rng, traps.CYCLE_WITHOUT_PATH)])


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Expands in a legal order on random graphs, with any kind of state and size of cost."""
    drawn = [random_graph(rng, 16, two_way=two_way) for two_way in (False, True, False, True)]
    unusual = numbered(drawn[0]), disguise(traps.MANY_CHEAP_STEPS, rng, traps.HUGE)
    return map(AStar, [*(disguise(graph, rng) for graph in drawn), *unusual])
