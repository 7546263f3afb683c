"""Bidirectional search, beam search, RBFS and SMA*: the references, and the referees."""

from random import Random

import networkx
import pytest

from grader.course.solutions import solutions_of
from searchkit.maps import REOPENING_MAP, ROAD_MAP, TERRAIN, TERRAIN_OPTIMUM
from searchkit.search import Run, judge
from searchkit.search.judging import verdict_on
from searchkit.search.mistakes import EXCEEDS_MEMORY
from searchkit.search.referees.beam import Beam
from searchkit.search.referees.bidirectional import Bidirectional
from searchkit.search.referees.rbfs import Rbfs
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar, SmaStarReferee
from searchlab import Watched
from searchlab.bothways import WatchedBothWays
from searchvault.graphs import random_graph
from searchvault.search.beam import THIRD_BEST, estimated
from searchvault.search.routes import random_tree
from searchvault.search.sma_star import second_visit
from tests.support.course import COURSE, reference, source
from tests.support.searches import InProcess


def right_styles(exercise_id, function=None):
    for solution in solutions_of(COURSE, COURSE.exercise(exercise_id)):
        if not solution.mistake:
            names = {}
            exec(source(exercise_id, solution.name), names)
            yield pytest.param(names[function or exercise_id], id=solution.name)


def twin_of(graph):
    twin = networkx.Graph() if graph.two_way else networkx.DiGraph()
    twin.add_weighted_edges_from(graph.edges)
    return twin


def assert_accepted(case, watched, path):
    assert verdict_on(Run(case, watched.expanded, path)).flaw is None, case


def objection(case, record):
    return next(filter(None, map(SmaStarReferee(case).see, record)), None)


def test_worked_examples():
    assert reference("bidirectional").bidirectional(ROAD_MAP) == list("SBCG")
    assert reference("beam").beam_search(ROAD_MAP, ROAD_MAP.h, 1) == list("SDG")
    assert reference("rbfs").rbfs(ROAD_MAP, ROAD_MAP.h) == list("SBCG")
    assert REOPENING_MAP.cost(reference("rbfs").rbfs(REOPENING_MAP, REOPENING_MAP.h)) == 5
    found = [reference("sma_star").sma_star(ROAD_MAP, ROAD_MAP.h, memory) for memory in (4, 3, 2)]
    assert found == [list("SBCG"), list("SDG"), None]


def test_two_sides_expand_less_of_the_terrain_than_one():
    both, one = WatchedBothWays(TERRAIN), Watched(TERRAIN)
    assert TERRAIN.cost(reference("bidirectional").bidirectional(both)) == TERRAIN_OPTIMUM
    reference("ucs").ucs(one)
    assert len(both.expanded) < len(one.expanded)


def test_a_narrow_beam_misses_a_path():
    found = [reference("beam").beam_search(THIRD_BEST, THIRD_BEST.h, k) for k in (2, 3)]
    assert found == [None, list("SCDG")]


@pytest.mark.parametrize("search", list(right_styles("bidirectional")))
def test_bidirectional_agrees_with_networkx(search):
    rng, student = Random(1), InProcess("")
    student.names["bidirectional"] = search
    for _ in range(60):
        graph = random_graph(rng, rng.randint(3, 22), "none", rng.random() < 0.5, dearest=5)
        path = search(graph)
        assert graph.cost(path) == networkx.dijkstra_path_length(twin_of(graph), "S", "G")
        assert judge(student, Bidirectional(graph)).flaw is None, graph


@pytest.mark.parametrize("search", list(right_styles("beam", "beam_search")))
def test_beams_are_accepted_and_a_wide_one_takes_fewest_steps(search):
    rng = Random(2)
    for _ in range(60):
        graph, k = estimated(rng, 16, rng.random() < 0.5), rng.randint(1, 4)
        path = search(watched := Watched(graph), graph.h, k)
        assert_accepted(Beam(graph, k), watched, path)
        steps = networkx.shortest_path_length(twin_of(graph), "S", "G")
        assert len(search(graph, graph.h, 16)) == steps + 1


@pytest.mark.parametrize("search", list(right_styles("rbfs")))
def test_rbfs_agrees_with_networkx(search):
    rng = Random(3)
    for _ in range(100):
        for graph in random_tree(rng, 14, False), random_graph(rng, 7, "admissible"):
            path = search(watched := Watched(graph, Rbfs(graph).budget), graph.h)
            assert graph.cost(path) == networkx.dijkstra_path_length(twin_of(graph), "S", "G")
            assert_accepted(Rbfs(graph, inheriting=True), watched, path)


@pytest.mark.parametrize("search", list(right_styles("sma_star")))
def test_sma_star_finds_the_cheapest_path_that_fits(search):
    rng = Random(4)
    for _ in range(150):
        tree, memory = random_tree(rng, 14, rng.random() < 0.5, widest=2), rng.randint(2, 14)
        twin = twin_of(tree)
        fitting = networkx.all_simple_paths(twin, "S", "G", cutoff=memory - 1)
        path = search(watched := Watched(tree, SmaStar(tree, memory).budget), tree.h, memory)
        assert (path and tree.cost(path)) == min(map(tree.cost, fitting), default=None)
        assert_accepted(SmaStar(tree, memory, revisiting=True), watched, path)


@pytest.mark.parametrize("search", list(right_styles("sma_star")))
def test_a_second_visit_may_look_at_a_parents_successors_as_well(search):
    case = second_visit(4)
    search(watched := Watched(case.problem, case.budget), case.problem.h, case.memory)
    parents = {child: parent for parent, child, _cost in case.problem.edges}
    record = [each for state in watched.expanded for each in (state, parents.get(state, state))]
    assert objection(case, record) is None


def test_the_reference_sma_star_ends_on_wide_graphs_too():
    rng = Random(5)
    for _ in range(100):
        graph, memory = random_graph(rng, 9, "admissible", rng.random() < 0.5), rng.randint(2, 9)
        fitting = networkx.all_simple_paths(twin_of(graph), "S", "G", cutoff=memory - 1)
        path = reference("sma_star").sma_star(Watched(graph), graph.h, memory)
        assert (path and graph.cost(path)) == min(map(graph.cost, fitting), default=None)


def test_the_record_of_a_star_shows_the_nodes_that_it_held():
    graph = spider(2, 4)
    reference("astar").astar(watched := Watched(graph), graph.h)
    assert objection(SmaStar(graph, 6), watched.expanded).mistake is EXCEEDS_MEMORY
    assert objection(SmaStar(graph, 9), watched.expanded) is None
