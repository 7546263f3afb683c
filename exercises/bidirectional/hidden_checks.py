from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.bidirectional import Bidirectional
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search import bidirectional as built


@check(points=3)
def test_best_meeting(student: Student, rng: Random) -> None:
    """Returns the best meeting, whether it comes first or last."""
    graphs = disguises(rng, built.DEAR_MEETING, built.LATE_MEETING, built.EARLY_MEETING)
    expect(student, map(Bidirectional, graphs))


@check(points=1)
def test_keeps_the_best_route(student: Student, rng: Random) -> None:
    """Keeps the cheapest of several routes to a state, on both sides."""
    graphs = disguises(rng, built.DETOURS, traps.MANY_CHEAP_STEPS, traps.SMALL_STEPS_ADD_UP)
    expect(student, map(Bidirectional, [*graphs, disguise(built.DETOURS, rng, 1 / 64)]))


@check(points=1)
def test_one_way_edges(student: Student, rng: Random) -> None:
    """Copes with one-way edges, ties and cycles."""
    graphs = disguises(rng, built.ONE_WAY, built.CYCLES_APART, traps.TIES)
    expect(student, map(Bidirectional, graphs))


@check(points=3)
def test_saves_work(student: Student, rng: Random) -> None:
    """Expands far fewer states than one side alone would."""
    graphs = disguises(rng, built.hourglass(4, 60))
    expect(student, (Bidirectional(graph, allowed=30) for graph in graphs))


@check(points=2)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Searches from both ends in a legal order on random graphs."""
    drawn = [random_graph(rng, 50, "none", two_way) for two_way in (False, True, False, True)]
    graphs = [disguise(graph, rng) for graph in drawn]
    unusual = numbered(built.LATE_MEETING), disguise(built.DEAR_MEETING, rng, traps.HUGE)
    expect(student, map(Bidirectional, [*graphs, *unusual]))
