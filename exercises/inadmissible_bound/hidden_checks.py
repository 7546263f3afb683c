from random import Random

from grader.checking import Student, check
from searchkit.functions import Case
from searchkit.graphs import sketch
from searchlab import Graph
from searchvault.functions import both_ways

from .formulas import KEY, near_the_truth
from .witnesses import expect_graph_witness, expect_terrain_witness

_TRAPS = [
    sketch("SA2 AB BC3 CG", S=8, A=5, B=3, C=2),
    sketch("SA2 AB BC3 CG", S=7, A=6, B=4),
    sketch("SG9 SA AB2 BG AG7", S=5, A=4, B=1),
    sketch("SA6 AG2 GS AS GA", S=7, A=2),
]
# Each path has one edge, so that a mistake about longer ones is not paid for twice.
_GOAL_AND_DEAD_ENDS = [
    sketch("SG2 AG", S=2, A=1, G=1),
    sketch("SG2 SA AT TA GZ3", S=3, A=9, T=2_000, Z=4),
]


@check(points=3, personal=True)
def test_terrain_witness(student: Student) -> None:
    """Breaks the bound on the terrain with k·Manhattan."""
    expect_terrain_witness(student)


@check(points=3, personal=True, guessable=False)
def test_graph_witness(student: Student) -> None:
    """Breaks the bound on a graph of your own."""
    expect_graph_witness(student)


@check(points=2)
def test_overestimates(student: Student, rng: Random) -> None:
    """Compares h with the true cost, along one-way edges."""
    drawn = (near_the_truth(size, seed=0) for size in range(5, 13))
    graphs = [*_TRAPS, *(Graph(edges, goal, goal, h) for edges, goal, h in drawn)]
    KEY.expect(student, _disguised(graphs, rng))


@check(points=1)
def test_goal_and_dead_ends(student: Student, rng: Random) -> None:
    """Judges the goal, and states that cannot reach it."""
    KEY.expect(student, _disguised(_GOAL_AND_DEAD_ENDS, rng))


def _disguised(graphs: list[Graph], rng: Random) -> list[Case]:
    return [
        (each.edges, each.goal, {state: each.h(state) for state in sorted(each.states)})
        for graph in graphs
        for each in both_ways(graph, rng)
    ]
