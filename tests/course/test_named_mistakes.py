"""A mistake that is named is true of the code. No name is better than a false one."""

from itertools import pairwise
from random import Random

import pytest

from searchlab import Graph, Watched
from searchvault.graphs import optimal_path, random_graph
from tests.support.course import source
from tests.support.mutants import Stopped, Unboxed, mistakes_of, mutants


@pytest.mark.parametrize(
    ("exercise_id", "right", "slip", "false"),
    [
        ("ucs", "problem.is_goal(state)", "problem.is_goal(problem)", "continues_past_goal"),
        ("ucs", "[::-1]", "[::-2]", "wrong_parent"),
        ("ucs", "parent[child]", "parent[problem]", "path_missing_an_end"),
        ("ara_star", "if child in closed", "if state in closed", "ignores_path_cost"),
        ("ara_star", "g[child] + w * h", "g[child] - w * h", "ignores_heuristic"),
        ("ara_star", "waiting.remove(state)", "pass", "restarts_each_weight"),
        ("iterative_deepening", "limit - 1", "limit + 1", "limit_off_by_one"),
        ("iterative_deepening", "limit - 1", "limit + 1", "is_dfs"),
        ("rbfs", "least > limit or ", "", "is_dfs"),
        ("beam", "[:k]", "[: k + 1]", "is_bfs"),
        ("bidirectional", "backward, meeting)", "backward, forward)", "keeps_state_between_calls"),
    ],
)
def test_a_slip_that_fits_a_mistake_by_chance_is_not_given_it(exercise_id, right, slip, false):
    assert right in source(exercise_id)
    named = mistakes_of(exercise_id, source(exercise_id).replace(right, slip, 1))
    assert named is not None
    assert false not in [each.id for each in named]


def runs_of(code, graphs):
    """The expansions and the result of an A* on each graph, or nothing after one accident."""
    search, runs = Unboxed(code).names["astar"], []
    for graph in graphs:
        problem = Watched(graph, limit=100)
        try:
            runs.append((graph, problem.expanded, search(problem, graph.h)))
        except (Exception, Stopped):
            return []
    return runs


def is_path(graph, states):
    steps = pairwise(states)
    is_joined = all(a in graph.states and b in dict(graph.successors(a)) for a, b in steps)
    return is_joined and states[:1] + states[-1:] == ["S", "G"]


def is_the_same_without_h(code, runs):
    blind = (Graph(graph.edges, "S", "G") for graph, _expanded, _value in runs)
    return [run[1:] for run in runs_of(code, blind)] == [run[1:] for run in runs]


# What each name says, as a fact about runs on graphs that the diagnosis has never seen.
CLAIMS = {
    "reversed_path": lambda code, runs: all(is_path(g, v[::-1]) for g, _, v in runs),
    "path_missing_an_end": lambda code, runs: all(
        is_path(g, ["S", *v]) or is_path(g, [*v, "G"]) for g, _, v in runs
    ),
    "wrong_parent": lambda code, runs: all(is_path(g, v) for g, _, v in runs),
    "continues_past_goal": lambda code, runs: all(v and "G" in e for _, e, v in runs),
    "start_not_tested": lambda code, runs: all(is_path(g, v) for g, _, v in runs),
    "ignores_heuristic": is_the_same_without_h,
    "rounds_priority": lambda code, runs: "round" in code or "int(" in code,
    "ignores_cheaper_route": lambda code, runs: any(
        g.cost(v) > g.cost(optimal_path(g)) for g, _, v in runs
    ),
}


def test_what_is_said_of_a_mutant_holds_on_fresh_graphs():
    rng = Random(7)
    graphs = [random_graph(rng, 10) for _ in range(12)]
    checked, false = set(), {}
    for edit, code in mutants(source("astar")):
        runs = runs_of(code, graphs)
        for mistake in (mistakes_of("astar", code) or []) if runs else []:
            if claim := CLAIMS.get(mistake.id):
                checked.add(mistake.id)
                false |= {} if claim(code, runs) else {edit: mistake.id}
    assert false == {}
    assert len(checked) >= 4
