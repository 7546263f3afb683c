from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.best_first import Bfs
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search.fairness import same_for_all


@check(points=2)
@same_for_all
def test_level_by_level(rng: Random) -> Iterable[Case]:
    """Goes level by level, whatever the steps cost."""
    return map(Bfs, disguises(rng, traps.SHORT_AND_LONG, traps.MANY_CHEAP_STEPS))


@check(points=1)
@same_for_all
def test_keeps_the_first_route(rng: Random) -> Iterable[Case]:
    """Keeps the shortest of several routes to a state."""
    return map(Bfs, disguises(rng, traps.LATER_PARENT, traps.CHEAPER_ROUTE))


@check(points=1)
@same_for_all
def test_stops_at_the_right_time(rng: Random) -> Iterable[Case]:
    """Stops at the nearest goal, with one goal or several."""
    return map(Bfs, disguises(rng, traps.TWO_GOALS, traps.WORK_LEFT_OVER))


@check(points=1)
@same_for_all
def test_repeated_states(rng: Random) -> Iterable[Case]:
    """Copes with ties, cycles and a great many routes to one state."""
    return map(Bfs, [disguise(traps.ladder(), rng), *disguises(rng, traps.CYCLE_WITHOUT_PATH)])


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Expands in a legal order on random graphs, with names or numbers for states."""
    drawn = [random_graph(rng, 16, "none", two_way) for two_way in (False, True, False, True)]
    return map(Bfs, [*(disguise(graph, rng) for graph in drawn), numbered(drawn[0])])
