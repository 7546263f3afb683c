from functools import partial
from random import Random
from types import SimpleNamespace

import networkx
import pytest

from grader.course.solutions import solutions_of
from searchkit.diagnosis.causes.depth_first import is_acyclic
from searchkit.maps import REOPENING_MAP, ROAD_MAP
from searchkit.search import judge
from searchkit.search.referees.dfs import Dfs
from searchkit.search.referees.ida_star import IdaStar
from searchkit.search.referees.iterative_deepening import DepthLimited, IterativeDeepening
from searchlab import Graph, Puzzle, Watched
from searchvault.graphs import is_admissible, random_graph
from searchvault.puzzles import manhattan
from searchvault.search import depth_first as traps
from tests.support.course import COURSE, graded, reference, source
from tests.support.searches import InProcess


def test_road_map():
    problem = Watched(ROAD_MAP)
    path = reference("dfs").dfs(problem)
    assert (problem.expanded, path, ROAD_MAP.cost(path)) == (list("SACBD"), list("SACBDG"), 15)
    assert reference("ida_star").ida_star(ROAD_MAP, ROAD_MAP.h) == (list("SBCG"), [8, 9])
    deepening = reference("iterative_deepening")
    assert deepening.depth_limited(ROAD_MAP, 1) == "cutoff"
    assert deepening.iterative_deepening(ROAD_MAP) == list("SDG")


def test_ida_star_needs_no_consistency():
    path, _ = reference("ida_star").ida_star(REOPENING_MAP, REOPENING_MAP.h)
    assert REOPENING_MAP.cost(path) == 5


def test_ida_star_on_the_eight_puzzle():
    puzzle = Puzzle((5, 1, 3, 4, 0, 2, 7, 8, 6))
    path, thresholds = reference("ida_star").ida_star(puzzle, lambda b: manhattan(b, puzzle.goal))
    assert (puzzle.cost(path), thresholds) == (12, [6, 8, 10, 12])


def test_iterative_deepening_generates_123450_nodes():
    tree = SimpleNamespace(
        start=0,
        is_goal=lambda state: state == 111_110,
        successors=lambda state: [(10 * state + n, 1) for n in range(1, 11)],
    )
    problem = Watched(tree)
    assert len(reference("iterative_deepening").iterative_deepening(problem)) == 6
    assert 10 * len(problem.expanded) == 123_450


def graphs(count):
    """Small, with cycles and ties. About a fifth have no path."""
    rng = Random(0)
    for _ in range(count):
        graph = random_graph(rng, rng.randint(3, 7), "admissible", rng.random() < 0.4, dearest=5)
        edges = [edge for edge in graph.edges if rng.random() < 0.8]
        yield Graph(edges, "S", "G", graph.estimates, graph.two_way)


def test_results_agree_with_networkx():
    for graph in graphs(200):
        twin = networkx.Graph() if graph.two_way else networkx.DiGraph()
        twin.add_nodes_from(graph.states)
        twin.add_weighted_edges_from(graph.edges)
        cheapest, _ = reference("ida_star").ida_star(graph, graph.h)
        shortest = reference("iterative_deepening").iterative_deepening(graph)
        if networkx.has_path(twin, "S", "G"):
            assert graph.cost(cheapest) == networkx.dijkstra_path_length(twin, "S", "G")
            assert len(shortest) - 1 == networkx.shortest_path_length(twin, "S", "G")
        else:
            assert cheapest is shortest is reference("dfs").dfs(graph) is None


def test_traps_keep_the_promise_of_an_admissible_heuristic():
    built = [each for each in vars(traps).values() if isinstance(each, Graph)]
    drawn = [traps.random_acyclic(Random(seed)) for seed in range(20)]
    assert all(map(is_admissible, [*built, *traps.DIAMONDS, *drawn]))
    assert all(map(is_acyclic, drawn))
    assert not any(map(is_acyclic, traps.CYCLES))


CASES = {
    "dfs": [Dfs],
    "ida_star": [IdaStar],
    "iterative_deepening": [
        IterativeDeepening,
        *(partial(DepthLimited, limit=limit) for limit in (0, 1, 2, 4, 9)),
    ],
}
RIGHT = [
    (exercise_id, solution.name)
    for exercise_id in CASES
    for solution in solutions_of(COURSE, COURSE.exercise(exercise_id))
    if not solution.mistake
]


@pytest.mark.parametrize(("exercise_id", "name"), RIGHT)
def test_every_right_style_passes_on_random_graphs(exercise_id, name):
    student = InProcess(source(exercise_id, name))
    for graph in graphs(60):
        for case in CASES[exercise_id]:
            assert judge(student, case(graph)).flaw is None, graph


def test_a_wrong_threshold_is_drawn_beside_the_right_one():
    (diagnosis,) = graded("ida_star", "wrong_next_threshold__largest").exercises[0].diagnoses
    assert "The right threshold" in diagnosis.example.figures[-1].svg
