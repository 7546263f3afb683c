"""Where memory is short, a state has two children at most.

A parent that remembers one value for all its lost children, as textbooks have it, is then sure to
make progress.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from grader.checking import check
from searchkit.graphs import rescaled
from searchkit.search import Case
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar
from searchlab import Graph
from searchvault.graphs import disguise, disguises, traps
from searchvault.graphs.generators import numbered
from searchvault.search import routes
from searchvault.search import sma_star as built
from searchvault.search.fairness import same_for_all


def within(rng: Random, memory: int, *graphs: Graph) -> list[SmaStar]:
    return [SmaStar(graph, memory) for graph in disguises(rng, *graphs)]


@check(points=1)
@same_for_all
def test_uses_its_memory(rng: Random) -> Iterable[Case]:
    """Works as A* does while there is room."""
    roomy = (routes.GUIDED, traps.EARLY_GOAL, traps.TWO_GOALS, traps.REOPENING, spider(2, 10))
    balanced = [SmaStar(disguise(traps.balance(1, margin), rng, 1 / 64), 40) for margin in (-1, 1)]
    fine = [SmaStar(rescaled(graph, 1 / 1024), 40) for graph in disguises(rng, routes.GUIDED)]
    return within(rng, 40, *roomy) + balanced + fine


@check(points=1)
@same_for_all
def test_best_path_that_fits(rng: Random) -> Iterable[Case]:
    """Returns the cheapest path that fits, to the very last node."""
    cases = [SmaStar(disguise(built.DEEPER_IS_CHEAPER, rng), memory) for memory in range(1, 7)]
    return cases + within(rng, 4, built.SHORT_BUT_DEAR)


@check(points=4)
@same_for_all
def test_stays_within_memory(rng: Random) -> Iterable[Case]:
    """Really forgets the nodes that it drops, and comes back to them when they are best."""
    small = within(rng, 4, built.SECOND_THOUGHTS, built.RIVALS, routes.PLATEAU)
    small += [replace(c, problem=disguise(c.problem, rng)) for c in map(built.crowded, (6, 7, 8))]
    return small + within(rng, 10, spider(2, 8)) + within(rng, 15, spider(2, 8))


@check(points=1)
@same_for_all
def test_drops_the_worst(rng: Random) -> Iterable[Case]:
    """Drops the least promising leaves first."""
    case = built.cluttered(10)
    return within(rng, case.memory, case.problem)


@check(points=1)
@same_for_all
def test_remembered_values(rng: Random) -> Iterable[Case]:
    """Gives a branch that comes back the f that was remembered for it."""
    case = built.second_visit(4)
    return (replace(case, problem=graph) for graph in disguises(rng, case.problem))


@check(points=2)
@same_for_all
def test_random_trees(rng: Random) -> Iterable[Case]:
    """Keeps to the rules on random trees, with more or less memory."""
    drawn = [(routes.random_tree(rng, 14, n % 2 == 0, widest=2), n) for n in (6, 7, 8, 9, 30)]
    # What only some random trees would show must show for every student.
    drawn += [(built.RIVALS, 4), (built.SECOND_THOUGHTS, 4)]
    cases = [SmaStar(disguise(tree, rng), memory) for tree, memory in drawn]
    unusual = numbered(built.RIVALS), disguise(built.RIVALS, rng, traps.HUGE)
    return cases + [SmaStar(graph, 4) for graph in unusual]
