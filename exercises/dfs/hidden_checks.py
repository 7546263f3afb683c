from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.dfs import Dfs
from searchlab import Terrain
from searchvault.graphs import disguise, disguises, random_graph
from searchvault.search import depth_first as traps


@check(points=2)
def test_depth_first(student: Student, rng: Random) -> None:
    """Finishes one branch before it starts the next, with one goal or several."""
    expect(student, map(Dfs, disguises(rng, traps.DEEP_FORK, traps.FORK, traps.LOPSIDED)))


@check(points=2)
def test_backtracks(student: Student, rng: Random) -> None:
    """Comes back from dead ends, and leaves them out of its path."""
    expect(student, map(Dfs, disguises(rng, traps.DEAD_END, traps.LONG_DEAD_END, traps.COMB)))


@check(points=2)
def test_cycles(student: Student, rng: Random) -> None:
    """Never goes round a cycle, however long."""
    expect(student, map(Dfs, disguises(rng, *traps.CYCLES, traps.RING_WITH_EXIT)))


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Keeps to every rule on a grid, on a long route and on random graphs."""
    # The built graphs make this verdict the same for every student.
    built = disguises(rng, traps.COMB, traps.DEEP_FORK, traps.LOPSIDED, traps.RING_WITH_EXIT)
    drawn = [disguise(random_graph(rng, 8, "none", two_way), rng) for two_way in (False, True)]
    graphs = [*built, traps.LONG_CYCLE, traps.corridor(120)]
    expect(student, [*map(Dfs, graphs), Dfs(Terrain([[1] * 3] * 3)), *map(Dfs, drawn)])
