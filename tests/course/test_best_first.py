from random import Random

import networkx
import pytest

from searchkit.maps import REOPENING_MAP, ROAD_MAP, TERRAIN, TERRAIN_OPTIMUM
from searchkit.search import judge
from searchkit.search.paths import solvable
from searchkit.search.referees.best_first import AStar
from searchlab import Graph, Terrain, Watched
from searchvault.graphs import is_admissible, is_consistent, random_graph
from searchvault.graphs.solving import costs_to_goal
from tests.support.course import reference, source
from tests.support.searches import InProcess


def search(name, problem, *arguments):
    """The path, and the states in the order of their expansion."""
    watched = Watched(problem)
    informed = () if name in ("bfs", "ucs") else (problem.h,)
    return getattr(reference(name), name)(watched, *informed, *arguments), watched.expanded


@pytest.mark.parametrize(
    ("name", "arguments", "expanded", "path", "cost"),
    [
        ("bfs", (), "SABD", "SDG", 11),
        ("ucs", (), "SABCD", "SBCG", 9),
        ("greedy", (), "SD", "SDG", 11),
        ("astar", (), "SBCA", "SBCG", 9),
        ("weighted_astar", (2,), "SBC", "SBCG", 9),
        ("weighted_astar", (5,), "SD", "SDG", 11),
    ],
)
def test_road_map(name, arguments, expanded, path, cost):
    found, order = search(name, ROAD_MAP, *arguments)
    assert ("".join(order), "".join(found), ROAD_MAP.cost(found)) == (expanded, path, cost)


def test_road_map_estimates():
    assert is_consistent(ROAD_MAP)
    assert costs_to_goal(ROAD_MAP) == dict(zip("SABCDG", (9, 9, 6, 5, 2, 0)))
    misled = Graph(**{**ROAD_MAP.arguments(), "estimates": {**ROAD_MAP.estimates, "B": 9}})
    assert search("astar", misled) == (list("SACG"), list("SACD"))


def test_reopening():
    assert is_admissible(REOPENING_MAP) and not is_consistent(REOPENING_MAP)
    assert REOPENING_MAP.cost(search("astar", REOPENING_MAP)[0]) == 5
    assert REOPENING_MAP.cost(search("weighted_astar", REOPENING_MAP, 1)[0]) == 6


def test_terrain_sweep():
    assert sum(cell is None for row in TERRAIN.grid for cell in row) == 90
    runs = [search("weighted_astar", TERRAIN, w) for w in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12)]
    assert [TERRAIN.cost(path) for path, _ in runs] == [78] * 5 + [89] * 3 + [101, 104, 104]
    assert [len(order) for _, order in runs] == [464, 383, 153, 78, 71, 56, 55, 54, 55, 51, 51]
    assert TERRAIN.cost(search("ucs", TERRAIN)[0]) == TERRAIN_OPTIMUM


def test_some_terrains_have_no_path():
    assert sum(not solvable(Terrain.random(seed)) for seed in range(1000)) == 81


@pytest.mark.parametrize("seed", range(4))
def test_optimal_searches_agree_with_networkx(seed):
    rng = Random(seed)
    for _ in range(50):
        kind = rng.choice(["admissible", "consistent"])
        graph = random_graph(rng, rng.randint(3, 30), kind, rng.random() < 0.5)
        twin = networkx.Graph() if graph.two_way else networkx.DiGraph()
        twin.add_weighted_edges_from(graph.edges)
        least = networkx.dijkstra_path_length(twin, "S", "G")
        assert graph.cost(search("astar", graph)[0]) == least
        assert graph.cost(search("ucs", graph)[0]) == least
        assert len(search("bfs", graph)[0]) - 1 == networkx.shortest_path_length(twin, "S", "G")
        if kind == "consistent":
            w = rng.uniform(1, 4)
            assert least <= graph.cost(search("weighted_astar", graph, w)[0]) <= w * least


@pytest.mark.parametrize("name", ["stores_successors", "prices_each_route"])
def test_a_star_may_store_or_look_up_its_steps_on_any_graph(name):
    student, rng = InProcess(source("astar", name)), Random(0)
    for _ in range(200):
        graph = random_graph(rng, rng.randint(4, 14), "admissible", rng.random() < 0.5, dearest=6)
        assert judge(student, AStar(graph)).flaw is None, graph
