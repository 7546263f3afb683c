from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.beam import Beam
from searchlab import Graph
from searchvault.graphs import disguise, disguises
from searchvault.graphs.generators import numbered
from searchvault.search import beam as built
from searchvault.search.fairness import same_for_all


def beams(rng: Random, k: int, *graphs: Graph) -> list[Beam]:
    return [Beam(graph, k) for graph in disguises(rng, *graphs)]


@check(points=2)
@same_for_all
def test_keeps_the_best(rng: Random) -> Iterable[Case]:
    """Keeps the k best candidates of the whole level, by h alone."""
    fractional = Beam(disguise(built.RANKING, rng, 1 / 64), 2)
    return [*beams(rng, 2, built.RANKING, built.ONE_POOL, built.TIES), fractional]


@check(points=2)
@same_for_all
def test_levels(rng: Random) -> Iterable[Case]:
    """Moves a whole level at a time, and never goes back to a state that it has cut."""
    narrow = beams(rng, 2, built.WHOLE_LEVELS, built.THIRD_BEST)
    return narrow + beams(rng, 3, built.THIRD_BEST)


@check(points=2)
@same_for_all
def test_repeated_states(rng: Random) -> Iterable[Case]:
    """Gives no place to a state that has one already, or had one."""
    repeating = (built.SHARED_CHILD, built.NEIGHBOURS, built.CYCLE_WITHOUT_PATH)
    return beams(rng, 2, *repeating) + beams(rng, 1, built.WAY_BACK)


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Keeps to the rules on random graphs, at several widths."""
    drawn = [(built.estimated(rng, 24, two_way=k % 2 == 0), k) for k in (1, 2, 3, 4, 50)]
    cases = [Beam(disguise(graph, rng), k) for graph, k in drawn]
    return [*cases, Beam(numbered(built.RANKING), 2)]
