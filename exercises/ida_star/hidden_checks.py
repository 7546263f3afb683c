from random import Random

from grader.checking import Student, check
from searchkit.depthfirst import judge_ida_star
from searchkit.verdicts import expect_flawless
from searchlab import Graph
from searchvault.depthfirst import traps
from searchvault.graphs import disguise, disguises
from searchvault.graphs.generators import numbered
from searchvault.graphs.traps import HUGE, TWO_GOALS


def expect(student: Student, *graphs: Graph, only_path: bool = False) -> None:
    expect_flawless(judge_ida_star(student, graph, only_path) for graph in graphs)


@check(points=3)
def test_thresholds(student: Student, rng: Random) -> None:
    """Starts at h(start), and raises the threshold to the least f that was cut."""
    built = (traps.CORRIDOR, traps.THREE_CUTS, traps.DEEP_CUT, traps.TWO_ROUTES)
    expect(student, *disguises(rng, *built), *(disguise(each, rng, 1 / 8) for each in built))


@check(points=2)
def test_goal_within_threshold(student: Student, rng: Random) -> None:
    """Accepts a goal only within the threshold, with one goal or several."""
    expect(student, *disguises(rng, traps.EARLY_GOAL, TWO_GOALS), only_path=True)


@check(points=2)
def test_second_route(student: Student, rng: Random) -> None:
    """Tries a state again when a cheaper route reaches it."""
    expect(student, *disguises(rng, *traps.DIAMONDS, traps.SHORTCUT), only_path=True)


@check(points=1)
def test_depth_first(student: Student, rng: Random) -> None:
    """Goes through each iteration depth first."""
    expect(student, *disguises(rng, traps.DEEP_FORK))


@check(points=1)
def test_no_path(student: Student, rng: Random) -> None:
    """Ends when there is no path, with or without cycles."""
    built = (traps.FORK, traps.NO_STEP, *traps.CYCLES)
    expect(student, *(disguise(each, rng) for each in built), only_path=True)


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Keeps to every rule, on built and on random graphs."""
    drawn = [traps.random_acyclic(rng) for _ in range(3)]
    unusual = numbered(traps.TWO_ROUTES), disguise(traps.TWO_ROUTES, rng, HUGE)
    # The built graphs make this verdict the same for every student.
    built = (traps.CROSSING_CYCLE, traps.THREE_CUTS, traps.DEEP_FORK, traps.EARLY_GOAL, traps.FORK)
    expect(student, *disguises(rng, *traps.DIAMONDS, *built), *drawn, *unusual)
