from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.graphs import sketch
from searchkit.search import Case
from searchkit.search.referees.best_first import Greedy
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search.fairness import same_for_all

SMALL_ESTIMATES_ADD_UP = sketch("SA AC CG2 SB BG3", S=3, A=2, B=3, C=2)


@check(points=1)
@same_for_all
def test_orders_by_h(rng: Random) -> Iterable[Case]:
    """Orders the frontier by h alone."""
    return map(Greedy, disguises(rng, traps.DEAR_BUT_CLOSE, SMALL_ESTIMATES_ADD_UP))


@check(points=1)
@same_for_all
def test_whole_frontier(rng: Random) -> Iterable[Case]:
    """Goes back to a state that it passed over, when that one looks best."""
    return map(Greedy, disguises(rng, traps.FALSE_LEAD, traps.DEAD_END))


@check(points=1)
@same_for_all
def test_repeated_states(rng: Random) -> Iterable[Case]:
    """Copes with ties, cycles and several goals."""
    built = disguises(rng, traps.TIES, traps.CYCLE_WITHOUT_PATH, traps.TWO_GOALS)
    return map(Greedy, [disguise(traps.ladder(), rng), *built])


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Expands in a legal order on random graphs."""
    drawn = [random_graph(rng, 16, "admissible", two_way) for two_way in (False, True) * 2]
    return map(Greedy, [*(disguise(graph, rng) for graph in drawn), numbered(drawn[0])])
