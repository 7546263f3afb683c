from random import Random

from grader.checking import Student, check
from searchkit.graphs import sketch
from searchkit.search import expect
from searchkit.search.referees.best_first import Greedy
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered

SMALL_ESTIMATES_ADD_UP = sketch("SA AC CG2 SB BG3", S=3, A=2, B=3, C=2)


@check(points=1)
def test_orders_by_h(student: Student, rng: Random) -> None:
    """Orders the frontier by h alone."""
    expect(student, map(Greedy, disguises(rng, traps.DEAR_BUT_CLOSE, SMALL_ESTIMATES_ADD_UP)))


@check(points=1)
def test_whole_frontier(student: Student, rng: Random) -> None:
    """Goes back to a state that it passed over, when that one looks best."""
    expect(student, map(Greedy, disguises(rng, traps.FALSE_LEAD, traps.DEAD_END)))


@check(points=1)
def test_repeated_states(student: Student, rng: Random) -> None:
    """Copes with ties, cycles and several goals."""
    built = disguises(rng, traps.TIES, traps.CYCLE_WITHOUT_PATH, traps.TWO_GOALS)
    expect(student, map(Greedy, [disguise(traps.ladder(), rng), *built]))


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Expands in a legal order on random graphs."""
    drawn = [random_graph(rng, 16, "admissible", two_way) for two_way in (False, True) * 2]
    expect(student, map(Greedy, [*(disguise(graph, rng) for graph in drawn), numbered(drawn[0])]))
