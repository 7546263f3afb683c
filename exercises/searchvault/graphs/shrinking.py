"""Cut a failing graph down to one that a student can follow by hand."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from searchlab import Graph
from searchlab.graph import Edge
from searchlab.problem import State
from searchvault.graphs.generators import LETTERS

RUNS = 40
_FINEST_SCALE = 4096


def shrink(
    graph: Graph,
    fails: Callable[[Graph], bool],
    is_fair: Callable[[Graph], bool] = lambda _graph: True,
    runs: int = RUNS,
) -> Graph:
    """`fails` runs the student's code, `runs` times at most, and only on graphs that are fair."""
    tried = {repr(graph)}

    def still_fails(candidate: Graph) -> bool:
        nonlocal runs
        if runs <= 0 or repr(candidate) in tried or not is_fair(candidate):
            return False
        tried.add(repr(candidate))
        runs -= 1
        return fails(candidate)

    runs -= 1  # kept for the renaming
    for simplify in (_with_fewer_parts, _with_smaller_numbers):
        while smaller := next(filter(still_fails, simplify(graph)), None):
            graph = smaller
    runs += 1
    renamed = _renamed(graph)
    return renamed if still_fails(renamed) else graph


def _with_edges(graph: Graph, edges: list[Edge]) -> Graph:
    smaller = Graph(edges, graph.start, graph.goals, None, graph.two_way)
    smaller.estimates = {state: graph.h(state) for state in smaller.states if graph.h(state)}
    return smaller


def _with_fewer_parts(graph: Graph) -> Iterator[Graph]:
    inner = [state for state in graph.states if state != graph.start and state not in graph.goals]
    for state in reversed(inner):
        yield _with_edges(graph, [edge for edge in graph.edges if state not in edge[:2]])
    for state in inner:
        yield _with_edges(graph, _bypassing(graph, state))
    for index in range(len(graph.edges)):
        yield _with_edges(graph, graph.edges[:index] + graph.edges[index + 1 :])


def _bypassing(graph: Graph, state: object) -> list[Edge]:
    costs = {(a, b): cost for a, b, cost in graph.edges if state not in (a, b)}
    for source, before in graph.predecessors(state):
        for target, after in graph.successors(state):
            known = (source, target) in costs or (graph.two_way and (target, source) in costs)
            if not known and source != target and state not in (source, target):
                costs[source, target] = before + after
    return [(source, target, cost) for (source, target), cost in costs.items()]


def _with_smaller_numbers(graph: Graph) -> Iterator[Graph]:
    if any(cost % 1 for _source, _target, cost in graph.edges):
        scale = max(float(edge[2]).as_integer_ratio()[1] for edge in graph.edges)
        if scale <= _FINEST_SCALE:
            edges: list[Edge] = [(a, b, int(cost * scale)) for a, b, cost in graph.edges]
            estimates: dict[State, float] = {
                state: int(value * scale) for state, value in graph.estimates.items()
            }
            yield Graph(edges, graph.start, graph.goals, estimates, graph.two_way)
    if max((cost for _source, _target, cost in graph.edges), default=0) <= 12:
        return
    for divisor in (10, 3, 2):
        edges = [(a, b, math.ceil(cost / divisor)) for a, b, cost in graph.edges]
        estimates = {state: int(value // divisor) for state, value in graph.estimates.items()}
        yield Graph(edges, graph.start, graph.goals, estimates, graph.two_way)


def _renamed(graph: Graph) -> Graph:
    """S, A, B and so on to G, in their former order so that ties fall as before."""
    inner = sorted(set(graph.states) - graph.goals - {graph.start})
    if len(graph.goals) > 1 or len(inner) > len(LETTERS):
        return graph
    name = {graph.goal: "G", graph.start: "S", **dict(zip(inner, LETTERS))}
    edges = [(name[source], name[target], cost) for source, target, cost in graph.edges]
    estimates = {name[state]: value for state, value in graph.estimates.items() if value}
    return Graph(edges, "S", name[graph.goal], estimates, graph.two_way)
