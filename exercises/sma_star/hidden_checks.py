"""Where memory is short, a state has two children at most.

A parent that remembers one value for all its lost children, as textbooks have it, is then sure to
make progress.
"""

from dataclasses import replace
from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar
from searchlab import Graph
from searchvault.graphs import disguise, disguises, traps
from searchvault.graphs.generators import numbered
from searchvault.search import routes
from searchvault.search import sma_star as built


def within(rng: Random, memory: int, *graphs: Graph) -> list[SmaStar]:
    return [SmaStar(graph, memory) for graph in disguises(rng, *graphs)]


@check(points=1)
def test_uses_its_memory(student: Student, rng: Random) -> None:
    """Works as A* does while there is room."""
    roomy = (routes.GUIDED, traps.EARLY_GOAL, traps.TWO_GOALS, traps.REOPENING, spider(2, 10))
    balanced = [SmaStar(disguise(traps.balance(1, margin), rng, 1 / 64), 40) for margin in (-1, 1)]
    expect(student, within(rng, 40, *roomy) + balanced)


@check(points=1)
def test_best_path_that_fits(student: Student, rng: Random) -> None:
    """Returns the cheapest path that fits, to the very last node."""
    cases = [SmaStar(disguise(built.DEEPER_IS_CHEAPER, rng), memory) for memory in range(1, 7)]
    expect(student, cases + within(rng, 4, built.SHORT_BUT_DEAR))


@check(points=4)
def test_stays_within_memory(student: Student, rng: Random) -> None:
    """Really forgets the nodes that it drops, and comes back to them when they are best."""
    small = within(rng, 4, built.SECOND_THOUGHTS, built.RIVALS, routes.PLATEAU)
    expect(student, small + within(rng, 10, spider(2, 8)) + within(rng, 15, spider(2, 8)))


@check(points=1)
def test_drops_the_worst(student: Student, rng: Random) -> None:
    """Drops the least promising leaves first."""
    case = built.cluttered(10)
    expect(student, within(rng, case.memory, case.problem))


@check(points=1)
def test_remembered_values(student: Student, rng: Random) -> None:
    """Gives a branch that comes back the f that was remembered for it."""
    case = built.second_visit(4)
    expect(student, (replace(case, problem=graph) for graph in disguises(rng, case.problem)))


@check(points=2)
def test_random_trees(student: Student, rng: Random) -> None:
    """Keeps to the rules on random trees, with more or less memory."""
    drawn = [(routes.random_tree(rng, 14, n % 2 == 0, widest=2), n) for n in (6, 7, 8, 9, 30)]
    # What only some random trees would show must show for every student.
    drawn += [(built.RIVALS, 4), (built.SECOND_THOUGHTS, 4)]
    cases = [SmaStar(disguise(tree, rng), memory) for tree, memory in drawn]
    unusual = numbered(built.RIVALS), disguise(built.RIVALS, rng, traps.HUGE)
    expect(student, cases + [SmaStar(graph, 4) for graph in unusual])
