"""The quizzes' answers against known values, networkx, and searches that are really run."""

from collections import deque
from itertools import combinations, product

import networkx as nx
import pytest

from searchkit.quiz import load_pool
from searchlab import Graph
from searchvault.quiz.families import FAMILIES, QUIZZES
from searchvault.quiz.pools import EXERCISES
from tests.support.course import reference

POOLS = {entry.form.family: entry for quiz in QUIZZES for entry in load_pool(EXERCISES / quiz)}


def answer(family, **given):
    return FAMILIES[family].solve(**given).answer


def variants(family):
    return [(each.given, answer(family, **each.given)) for each in POOLS[family].variants]


def network(roads):
    return nx.Graph([(road[0], road[-1], {"weight": cost}) for road, cost in roads.items()])


def problem(roads):
    edges = [(road[0], road[-1], cost) for road, cost in roads.items()]
    return Graph(edges, "S", "G", two_way=True)


@pytest.mark.parametrize(
    ("family", "given", "known"),
    [
        ("tree_size", {"b": 10, "d": 5}, 111_111),
        ("bfs_generated", {"b": 10, "d": 5}, 111_110),
        ("ids_generated", {"b": 10, "d": 5}, 123_450),
        ("effective_branching", {"effective": 2, "d": 4}, 30),
        ("heuristic_tradeoff", {"node": 10, "old": 1, "new": 100, "fewer": 2}, 5.45),
        ("heuristic_tradeoff", {"node": 10, "old": 1, "new": 2, "fewer": 2}, 0.55),
        ("acceptance", {"now": 5, "proposed": 7, "temperature": 10}, 0.819),
        ("acceptance", {"now": 5, "proposed": 7, "temperature": 1}, 0.135),
        ("acceptance", {"now": 5, "proposed": 7, "temperature": 0.5}, 0.018),
        ("restarts", {"p": 0.14, "success": 4, "failure": 3}, 22.429),
    ],
)
def test_known_values(family, given, known):
    assert answer(family, **given) == pytest.approx(known, abs=5e-4)


def test_the_known_crossover():
    working = FAMILIES["crossover"].solve("64751517", "64278273", 4).working
    assert [line.split()[-1] for line in working.splitlines()] == ["64758273", "64271517"]


@pytest.mark.parametrize(("b", "d"), [(3, 4), (4, 3), (5, 2)])
def test_counts_agree_with_a_search_that_is_run(b, d):
    goal, generated, queue = (b - 1,) * d, [], deque([()])
    while (node := queue.popleft()) != goal:
        children = [(*node, index) for index in range(b)]
        generated += children
        queue += children
    early = generated.index(goal) + 1
    passes = [sum(len(node) <= limit for node in generated) for limit in range(d + 1)]
    assert answer("bfs_generated", b=b, d=d) == early
    assert answer("late_goal_test", b=b, d=d) == len(generated) - early
    assert answer("ids_generated", b=b, d=d) == sum(passes)
    assert answer("bidirectional_generated", b=b, d=2 * d) == 2 * early


@pytest.mark.parametrize(("family", "search"), [("astar_cost", "astar"), ("greedy_cost", "greedy")])
def test_costs_agree_with_the_reference_searches(family, search):
    for given, cost in variants(family):
        path = getattr(reference(search), search)(problem(given["roads"]), given["h"].get)
        assert nx.path_weight(network(given["roads"]), path, "weight") == cost


def test_uniform_cost_order_has_no_tie():
    for given, order in variants("ucs_order"):
        costs = nx.single_source_dijkstra_path_length(network(given["roads"]), "S")
        assert len(set(costs.values())) == len(costs)
        assert order == ", ".join(sorted(costs, key=costs.get))


def test_depth_first_search_returns_the_first_path_in_the_dictionary():
    for given, path in variants("dfs_path"):
        assert path.split(" → ") == min(nx.all_simple_paths(network(given["roads"]), "S", "G"))


def test_the_second_threshold_is_the_least_that_lets_a_new_path_in():
    for given, threshold in variants("ida_threshold"):
        graph, h = network(given["roads"]), given["h"]
        peaks = [
            max(nx.path_weight(graph, path[: i + 1], "weight") + h[s] for i, s in enumerate(path))
            for path in nx.all_simple_paths(graph, "S", set(graph) - {"S"})
        ]
        assert threshold == min(peak for peak in peaks if peak > h["S"])


def test_overestimates_agree_with_networkx():
    for family in ("admissibility", "consistency", "without_reopening"):
        for given, result in variants(family):
            true = nx.single_source_dijkstra_path_length(network(given["roads"]), "G")
            over = {state for state in true if given["h"][state] > true[state]}
            assert over == (result if family == "admissibility" else set())
            assert family != "without_reopening" or result > true["S"]


def test_inconsistent_roads_agree_with_the_reference():
    steps_of = reference("heuristic_properties").inconsistent_steps
    for given, broken in variants("consistency"):
        roads = [(road[0], road[-1], cost) for road, cost in given["roads"].items()]
        steps = steps_of(roads, given["h"])
        assert set(map(frozenset, steps)) == {frozenset(road.split("–")) for road in broken}


def test_distances_agree_with_the_reference():
    solution = reference("puzzle_heuristics")
    for given, distance in variants("manhattan"):
        board = tuple(map(int, given["board"].replace("_", "0").replace("/", "").split()))
        assert distance == solution.manhattan_distance(board, solution.GOAL)
    for given, cost in variants("diagonal_distance"):
        cell, price = (given["rows"], given["columns"]), given["diagonal"] / 10
        assert cost == pytest.approx(10 * solution.grid_distance(cell, (0, 0), price))


def test_attacking_pairs_are_counted_square_by_square():
    for given, count in variants("attacking_pairs"):
        pairs = combinations(enumerate(given["queens"]), 2)
        assert count == sum(abs(r1 - r2) in (0, c2 - c1) for (c1, r1), (c2, r2) in pairs)


def test_cooling_does_not_depend_on_rounding_along_the_way():
    for (given, count), places in product(variants("cooling"), (3, 15)):
        temperature, coolings = given["start"], 0
        while temperature >= given["floor"]:
            temperature, coolings = round(temperature * given["factor"], places), coolings + 1
        assert coolings == count


@pytest.mark.parametrize(
    ("tree", "costs", "wanted", "room", "limit", "sure"),
    [
        ("infinite", "varied", "cheapest", "ample", 12, {"ucs"}),
        ("infinite", "equal", "cheapest", "tight", 12, {"ids"}),
        ("infinite", "varied", "shortest", "ample", 12, {"bfs", "ids"}),
        ("infinite", "varied", "any", "tight", 12, {"ids", "dls"}),
        ("finite", "varied", "any", "tight", 6, {"dfs", "ids"}),
    ],
)
def test_choosing_a_strategy(tree, costs, wanted, room, limit, sure):
    given = {"tree": tree, "costs": costs, "wanted": wanted, "room": room, "limit": limit}
    assert answer("choose_strategy", b=10, d=9, **given) == sure
