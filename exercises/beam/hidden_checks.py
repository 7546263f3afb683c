from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.beam import Beam
from searchlab import Graph
from searchvault.graphs import disguise, disguises
from searchvault.graphs.generators import numbered
from searchvault.search import beam as built


def beams(rng: Random, k: int, *graphs: Graph) -> list[Beam]:
    return [Beam(graph, k) for graph in disguises(rng, *graphs)]


@check(points=2)
def test_keeps_the_best(student: Student, rng: Random) -> None:
    """Keeps the k best candidates of the whole level, by h alone."""
    fractional = Beam(disguise(built.RANKING, rng, 1 / 64), 2)
    expect(student, [*beams(rng, 2, built.RANKING, built.ONE_POOL, built.TIES), fractional])


@check(points=2)
def test_levels(student: Student, rng: Random) -> None:
    """Moves a whole level at a time, and never goes back to a state that it has cut."""
    narrow = beams(rng, 2, built.WHOLE_LEVELS, built.THIRD_BEST)
    expect(student, narrow + beams(rng, 3, built.THIRD_BEST))


@check(points=2)
def test_repeated_states(student: Student, rng: Random) -> None:
    """Gives no place to a state that has one already, or had one."""
    repeating = (built.SHARED_CHILD, built.NEIGHBOURS, built.CYCLE_WITHOUT_PATH)
    expect(student, beams(rng, 2, *repeating) + beams(rng, 1, built.WAY_BACK))


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Keeps to the rules on random graphs, at several widths."""
    drawn = [(built.estimated(rng, 24, two_way=k % 2 == 0), k) for k in (1, 2, 3, 4, 50)]
    cases = [Beam(disguise(graph, rng), k) for graph, k in drawn]
    expect(student, [*cases, Beam(numbered(built.RANKING), 2)])
