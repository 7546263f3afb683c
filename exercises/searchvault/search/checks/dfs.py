from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.dfs import Dfs
from searchlab import Terrain
from searchvault.graphs import disguise, disguises, random_graph
from searchvault.search import depth_first as traps
from searchvault.search.fairness import same_for_all


@check(points=2)
@same_for_all
def test_depth_first(rng: Random) -> Iterable[Case]:
    """Finishes one branch before it starts the next, with one goal or several."""
    return map(Dfs, disguises(rng, traps.DEEP_FORK, traps.FORK, traps.LOPSIDED))


@check(points=2)
@same_for_all
def test_backtracks(rng: Random) -> Iterable[Case]:
    """Comes back from dead ends, and leaves them out of its path."""
    return map(Dfs, disguises(rng, traps.DEAD_END, traps.LONG_DEAD_END, traps.COMB))


@check(points=2)
@same_for_all
def test_cycles(rng: Random) -> Iterable[Case]:
    """Never goes round a cycle, however long."""
    return map(Dfs, disguises(rng, *traps.CYCLES, traps.RING_WITH_EXIT))


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Keeps to every rule on a grid, on a long route and on random graphs."""
    # The built graphs make this verdict the same for every student.
    built = disguises(rng, traps.COMB, traps.DEEP_FORK, traps.LOPSIDED, traps.RING_WITH_EXIT)
    drawn = [disguise(random_graph(rng, 8, "none", two_way), rng) for two_way in (False, True)]
    graphs = [*built, traps.LONG_CYCLE, traps.corridor(120)]
    return [*map(Dfs, graphs), Dfs(Terrain([[1] * 3] * 3)), *map(Dfs, drawn)]
