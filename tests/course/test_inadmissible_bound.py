from itertools import permutations
from random import Random

import networkx
import pytest

from inadmissible_bound.formulas import overestimated
from inadmissible_bound.witnesses import breaks
from inadmissible_bound.worst import unusual_worst, usual_worst, worst_path
from searchkit.maps import REOPENING_MAP, TERRAIN
from searchlab import Graph
from searchvault.graphs import optimal_cost, random_graph
from searchvault.weighted import weighted_run
from tests.support.course import graded, reference


@pytest.mark.parametrize("w", [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12])
def test_twice_manhattan_keeps_the_bound_under_the_usual_tie_rules(w):
    assert not breaks(usual_worst(2 * w).cost, w, 78)


def test_twice_manhattan_breaks_it_under_other_tie_rules():
    assert unusual_worst(2).cost in (80, 82)


def test_three_times_manhattan_breaks_it_however_ties_fall():
    draw = Random(0).random
    assert weighted_run(TERRAIN, 3).cost == 89
    assert all(weighted_run(TERRAIN, 3, lambda *_entry: draw()).cost > 78 for _run in range(50))


def test_rounding_does_not_break_the_bound():
    assert 1.15 * 100 < 115
    assert not breaks(115, 1.15, 100)


def test_the_reopening_map():
    costs = [REOPENING_MAP.cost(worst_path(REOPENING_MAP, 1, reopen)) for reopen in (True, False)]
    assert costs == [5, 6]


@pytest.mark.parametrize("w", [1, 1.5, 3])
def test_an_admissible_heuristic_is_never_a_witness(w):
    rng = Random(0)
    for _case in range(100):
        graph = random_graph(rng, 8, "admissible", dearest=4)
        assert not breaks(graph.cost(worst_path(graph, w)), w, optimal_cost(graph))


def test_the_worst_path_covers_every_ranking_of_the_states():
    rng, moved_by_ties = Random(0), 0
    for _case in range(40):
        edges = random_graph(rng, 5, dearest=3).edges
        graph = Graph(edges, "S", "G", {source: rng.randint(0, 5) for source, *_rest in edges})
        costs = {
            weighted_run(graph, 1, lambda s, *_rest, order=order: order.index(s), True).cost
            for order in permutations(graph.states)
        }
        moved_by_ties += len(costs) > 1
        assert graph.cost(worst_path(graph, 1)) == max(costs)
    assert moved_by_ties


def test_overestimates_agree_with_networkx():
    rng = Random(0)
    for _case in range(50):
        edges, graph = random_graph(rng, 9).edges, networkx.DiGraph()
        graph.add_weighted_edges_from(edges)
        h = {state: rng.randint(0, 30) for state in graph}
        exact = networkx.shortest_path_length(graph, target="G", weight="weight")
        known = sorted(state for state in exact if h[state] > exact[state])
        assert overestimated(edges, "G", h) == known
        assert sorted(reference("inadmissible_bound").overestimated_states(edges, "G", h)) == known


def test_a_failed_witness_is_drawn_against_the_bound():
    (judged,) = graded("inadmissible_bound", "within_the_bound").exercises
    example = judged.diagnoses[0].example
    assert "2 × 78 = 156" in example.text
    assert "The bound w·C*" in example.figures[0].svg
    assert [each.status for each in judged.written] == ["awaiting_review"]
