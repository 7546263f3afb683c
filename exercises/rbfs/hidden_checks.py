from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.graphs import rescaled
from searchkit.search import Case
from searchkit.search.referees.rbfs import Rbfs
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered
from searchvault.search import rbfs as built
from searchvault.search import routes
from searchvault.search.fairness import same_for_all


@check(points=2)
@same_for_all
def test_limits(rng: Random) -> Iterable[Case]:
    """Follows the least g + h, and turns back exactly when it passes the limit."""
    graphs = disguises(
        rng, built.LIMIT_FROM_ABOVE, routes.GUIDED, traps.EARLY_GOAL, traps.TWO_GOALS
    )
    balanced = [disguise(traps.balance(1, margin), rng, 1 / 64) for margin in (-1, 1)]
    fine = [rescaled(graph, 1 / 1024) for graph in disguises(rng, routes.GUIDED)]
    return map(Rbfs, graphs + balanced + fine)


@check(points=2)
@same_for_all
def test_forgets_branches(rng: Random) -> Iterable[Case]:
    """Keeps nothing of a branch that it leaves but its backed-up value."""
    graphs = disguises(rng, routes.CHANGE_OF_MIND, built.FORGOTTEN_ROUTE)
    return (Rbfs(graph, in_order=True) for graph in graphs)


@check(points=2)
@same_for_all
def test_inherits_values(rng: Random) -> Iterable[Case]:
    """Passes a backed-up value down to the children that it generates again."""
    return (Rbfs(graph, inheriting=True) for graph in disguises(rng, built.SECOND_VISIT))


@check(points=2)
@same_for_all
def test_always_ends(rng: Random) -> Iterable[Case]:
    """Copes with ties, dead ends and cycles."""
    graphs = disguises(rng, routes.PLATEAU, routes.DEAD_ENDS, traps.CYCLE_WITHOUT_PATH)
    return map(Rbfs, graphs)


@check(points=2)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Keeps to the rules on random trees, and is optimal on random graphs."""
    drawn = [routes.random_tree(rng, 14, consistent) for consistent in (True, False, False)]
    drawn += [random_graph(rng, 7, "admissible", two_way) for two_way in (False, True)]
    graphs = [disguise(graph, rng) for graph in drawn]
    unusual = numbered(routes.GUIDED), disguise(routes.CHANGE_OF_MIND, rng, traps.HUGE)
    return map(Rbfs, [*graphs, *unusual])
