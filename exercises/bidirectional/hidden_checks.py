from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.bidirectional import Bidirectional
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search import bidirectional as built
from searchvault.search.fairness import same_for_all


@check(points=3)
@same_for_all
def test_best_meeting(rng: Random) -> Iterable[Case]:
    """Returns the best meeting, whether it comes first or last."""
    graphs = disguises(rng, built.DEAR_MEETING, built.LATE_MEETING, built.EARLY_MEETING)
    graphs += disguises(rng, *built.LOPSIDED_MEETINGS)
    return map(Bidirectional, graphs)


@check(points=1)
@same_for_all
def test_keeps_the_best_route(rng: Random) -> Iterable[Case]:
    """Keeps the cheapest of several routes to a state, on both sides."""
    graphs = disguises(rng, built.DETOURS, traps.MANY_CHEAP_STEPS, traps.SMALL_STEPS_ADD_UP)
    graphs += disguises(rng, *built.ONE_SIDED_DETOURS)
    return map(Bidirectional, [*graphs, disguise(built.DETOURS, rng, 1 / 64)])


@check(points=1)
@same_for_all
def test_one_way_edges(rng: Random) -> Iterable[Case]:
    """Copes with one-way edges, ties and cycles."""
    graphs = disguises(rng, built.ONE_WAY, built.CYCLES_APART, traps.TIES)
    return map(Bidirectional, graphs)


@check(points=3)
@same_for_all
def test_saves_work(rng: Random) -> Iterable[Case]:
    """Expands far fewer states than one side alone would."""
    graphs = disguises(rng, built.hourglass(4, 60))
    return (Bidirectional(graph, allowed=30) for graph in graphs)


@check(points=2)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Searches from both ends in a legal order on random graphs."""
    drawn = [random_graph(rng, 50, "none", two_way) for two_way in (False, True, False, True)]
    graphs = [disguise(graph, rng) for graph in drawn]
    unusual = numbered(built.LATE_MEETING), disguise(built.DEAR_MEETING, rng, traps.HUGE)
    return map(Bidirectional, [*graphs, *unusual])
