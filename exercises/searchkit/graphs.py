"""Write small graphs, and change them."""

from collections.abc import Mapping

from searchkit.values import at_most
from searchlab import Graph, Terrain
from searchlab.graph import Edge
from searchlab.problem import State

LETTERS = "ABCDEFHIJKLMNOPQRTUVWXYZ"


def sketch(steps: str, goals: str = "G", **estimates: float) -> Graph:
    """A graph from S, written as steps such as "SA AG9": source, target, and a cost if not 1."""
    edges = [(step[0], step[1], int(step[2:] or 1)) for step in steps.split()]
    return Graph(edges, "S", set(goals), estimates)


def renamed(graph: Graph, name: Mapping[State, State], backward: bool = False) -> Graph:
    """The same problem under other names. `backward` also reverses the order of children."""
    edges = [(name[source], name[target], cost) for source, target, cost in graph.edges]
    estimates = {name[state]: value for state, value in graph.estimates.items() if value}
    goals = {name[goal] for goal in graph.goals}
    return Graph(
        edges[:: -1 if backward else 1], name[graph.start], goals, estimates, graph.two_way
    )


def with_edges(graph: Graph, edges: list[Edge]) -> Graph:
    """The same problem on other edges, with the estimates of the states that are left."""
    other = Graph(edges, graph.start, graph.goals, None, graph.two_way)
    other.estimates = {state: graph.h(state) for state in other.states if graph.h(state)}
    return other


def has_whole_costs(graph: Graph | Terrain) -> bool:
    return not any(cost % 1 for state in graph.states for _child, cost in graph.successors(state))


def rescaled(graph: Graph, scale: float) -> Graph:
    edges = [(source, target, cost * scale) for source, target, cost in graph.edges]
    estimates = {state: graph.h(state) * scale for state in graph.states}
    return Graph(edges, graph.start, graph.goals, estimates, graph.two_way)


def is_consistent(graph: Graph | Terrain) -> bool:
    return not any(map(graph.h, filter(graph.is_goal, graph.states))) and all(
        graph.h(state) >= 0 and at_most(graph.h(state), cost + graph.h(child))
        for state in graph.states
        for child, cost in graph.successors(state)
    )
