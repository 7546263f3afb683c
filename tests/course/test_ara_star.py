import runpy
from random import Random

import networkx
import pytest

from searchkit.diagnosis.causes.ara_star import diagnose
from searchkit.maps import TERRAIN
from searchkit.search import judge
from searchkit.search.referees.ara_star import AraStar
from searchlab import Terrain, Watched
from searchvault.graphs import is_consistent, optimal_cost, random_graph
from searchvault.search import ara_star as traps
from tests.support.course import COURSE, reference, source
from tests.support.searches import InProcess

WEIGHTS = [5, 3, 2, 1.5, 1.2, 1]


def test_terrain_rounds_are_the_ones_drawn_in_the_statement():
    problem = Watched(TERRAIN)
    rounds = [
        (len(problem.expanded), w, TERRAIN.cost(path))
        for w, path in reference("ara_star").ara_star(problem, TERRAIN.h, WEIGHTS)
    ]
    assert [cost for _, _, cost in rounds] == [89, 89, 89, 78, 78, 78]
    assert len(problem.expanded) == 487
    assert runpy.run_path(COURSE.exercises_dir / "ara_star" / "display.py")["SAMPLE_RUN"] == rounds


@pytest.mark.parametrize(("weights", "expansions"), [(WEIGHTS, 1188), ([1], 464)])
def test_separate_searches_on_the_terrain(weights, expansions):
    problem = Watched(TERRAIN)
    for w in weights:
        reference("weighted_astar").weighted_astar(problem, TERRAIN.h, w)
    assert len(problem.expanded) == expansions


def test_every_bound_holds_against_networkx():
    rng = Random(0)
    for _ in range(200):
        graph = random_graph(rng, rng.randint(3, 30), two_way=rng.random() < 0.5)
        twin = networkx.Graph() if graph.two_way else networkx.DiGraph()
        twin.add_weighted_edges_from(graph.edges)
        least = networkx.dijkstra_path_length(twin, "S", "G")
        pairs = list(reference("ara_star").ara_star(graph, graph.h, WEIGHTS))
        assert [w for w, _ in pairs] == WEIGHTS
        assert all(graph.cost(path) <= w * least for w, path in pairs)


def test_pricing_a_path_does_not_end_a_round_that_yields_nothing():
    student, rng = InProcess(source("ara_star", "only_improvements")), Random(5)
    for _ in range(200):
        graph = random_graph(rng, 16, two_way=True)
        case = AraStar(graph, (8, 3, 1.5, 1), least_cost=optimal_cost(graph))
        assert judge(student, case).flaw is None, graph


def test_traps_keep_the_promise_of_a_consistent_heuristic():
    built = [(case.problem, case.weights) for case in diagnose.probes]
    built += traps.INCONS + traps.NEW_KEYS
    assert len(built) > 10
    assert all(is_consistent(graph) for graph, _ in built)


def test_dropping_incons_misses_the_optimum_on_40_of_369_terrains():
    wrong = {}
    exec(source("ara_star", "drops_incons"), wrong)
    misses = [
        terrain.cost(rounds[-1][1]) > optimal_cost(terrain)
        for terrain in map(Terrain.random, range(400))
        if (rounds := list(wrong["ara_star"](terrain, terrain.h, WEIGHTS)))
    ]
    assert (sum(misses), len(misses)) == (40, 369)
