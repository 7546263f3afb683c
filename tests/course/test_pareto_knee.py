from random import Random

import networkx
import pytest

from pareto_knee.formulas import front, knee
from pareto_knee.public_diagnosis import SWEEPS
from pareto_knee.recording import WEIGHTS, terrain_sweep
from searchkit.maps import TERRAIN
from searchvault.weighted import weighted_run
from tests.support.course import graded, reference, shared_grader, source

SOLUTION = reference("pareto_knee")
COSTS = [78, 78, 78, 78, 78, 89, 89, 89, 101, 104, 104]
EXPANSIONS = [464, 383, 153, 78, 71, 56, 55, 54, 55, 51, 51]
KNOWN = [(w, count, cost / 78) for w, count, cost in zip(WEIGHTS, EXPANSIONS, COSTS)]


def test_the_terrains_sweep():
    def search(problem, h, w):
        problem.h = h
        return weighted_run(problem, w).path

    assert terrain_sweep().points == KNOWN
    assert SOLUTION.sweep_weights(search, TERRAIN, TERRAIN.h, WEIGHTS) == KNOWN


def test_the_terrains_optimum_agrees_with_networkx():
    graph = networkx.DiGraph()
    graph.add_weighted_edges_from(
        (s, *step) for s in TERRAIN.states for step in TERRAIN.successors(s)
    )
    assert networkx.dijkstra_path_length(graph, TERRAIN.start, TERRAIN.goal) == 78


@pytest.mark.parametrize(
    ("find_front", "find_knee"), [(front, knee), (SOLUTION.pareto_front, SOLUTION.knee)]
)
def test_the_terrains_front_and_knee(find_front, find_knee):
    assert [w for w, *_rest in find_front(KNOWN)] == [2.5, 5, 8, 12]
    assert find_knee(KNOWN) == (2.5, 71, 1)
    assert find_knee(find_front(KNOWN))[0] == 5


def test_any_tie_break_leaves_the_knee_at_2_or_2_and_a_half():
    rng = Random(0)
    for _trial in range(10):
        runs = [weighted_run(TERRAIN, w, lambda *_entry: rng.random()) for w in WEIGHTS]
        points = [(w, len(run.expanded), run.cost / 78) for w, run in zip(WEIGHTS, runs)]
        assert knee(points)[0] in (2, 2.5)


@pytest.mark.parametrize("sweep", SWEEPS)
def test_the_recorded_runs_are_real(sweep):
    for w, run in sweep.runs.items():
        assert weighted_run(sweep.problem, w, reopen=True)[:2] == tuple(map(list, run))


def test_a_faulty_weighted_astar_does_not_cost_the_knee():
    cells = [source("weighted_astar", "weights_wrong_term"), source("pareto_knee")]
    grader = shared_grader("weighted_astar", "pareto_knee")
    search, sweep = grader.grade_cells(cells, "homework.ipynb", "sample-001").exercises
    assert search.score < search.max_score
    assert sweep.score == sweep.max_score == 11
    assert [(each.status, each.max_score) for each in sweep.written] == [("awaiting_review", 3)]


def test_a_faulty_front_does_not_cost_the_knee():
    (judged,) = graded("pareto_knee", "drops_equal_points").exercises
    assert [check.name for check in judged.checks if check.score < check.max_score] == ["front"]
