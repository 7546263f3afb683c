import math
from random import Random

from grader.checking import Student, check
from searchkit.functions import Case
from searchlab import Graph
from searchvault.graphs import costs_to_goal, disguise, random_graph

from .formulas import EDGE_TRAPS, KEY, TRAPS
from .witnesses import expect_graph_witness, expect_terrain_witness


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
    drawn = [_near_the_truth(random_graph(rng, size), rng) for size in (5, 6, 7, 8, 9, 10, 12)]
    KEY.expect(student, [_disguised(case, rng) for case in TRAPS + drawn])


@check(points=1)
def test_goal_and_dead_ends(student: Student, rng: Random) -> None:
    """Judges the goal, and states that cannot reach it."""
    KEY.expect(student, [_disguised(case, rng) for case in EDGE_TRAPS])


def _near_the_truth(graph: Graph, rng: Random) -> Case:
    """Without dead ends, which have a check of their own."""
    exact = {state: cost for state, cost in costs_to_goal(graph).items() if cost < math.inf}
    h = {state: cost and max(0, cost + rng.randint(-2, 2)) for state, cost in exact.items()}
    return [edge for edge in graph.edges if edge[1] in exact], graph.goal, h


def _disguised(case: Case, rng: Random) -> Case:
    edges, goal, h = case
    graph = disguise(Graph(edges, goal, goal, h), rng)
    return graph.edges, graph.goal, {state: graph.h(state) for state in sorted(graph.states)}
