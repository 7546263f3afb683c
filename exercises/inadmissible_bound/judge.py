"""Read the student's witnesses, and compare their lists of overestimated states."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grader.checking import Evidence, Student, show, translator
from searchkit.answers import read_number
from searchkit.answers.text import unreadable
from searchkit.functions import Function, is_number
from searchkit.search.presentation import draw_problem
from searchlab import Graph
from searchlab.graph import Edge
from searchlab.problem import State

_ = translator(__file__)

MOST_STATES = 8
LARGEST_NUMBER = 10**9

Estimates = dict[State, float]


def read_factor(student: Student, name: str) -> float:
    value = student.value(name)
    factor = read_number(value, name, near=2)
    if not 0 <= factor <= LARGEST_NUMBER:
        raise unreadable(name, value, _("Give a number from 0 to {most}.", most=LARGEST_NUMBER))
    return factor


def read_graph(student: Student) -> Graph:
    typed = student.value("witness_edges")
    edges = _edges(typed)
    if not edges:
        advice = _('Write a list such as [("S", "A", 1), ("A", "G", 2)], with costs above 0.')
        raise unreadable("witness_edges", typed, advice)
    states = {state for edge in edges for state in edge[:2]}
    if not {"S", "G"} <= states or len(states) > MOST_STATES:
        advice = _('It needs "S", "G", and no more than {most} states in all.', most=MOST_STATES)
        raise unreadable("witness_edges", typed, advice)
    return Graph(edges, "S", "G", _estimates(student.value("witness_h"), states))


def _edges(value: Any) -> list[Edge]:
    """From triples, {(a, b): cost}, {a: {b: cost}} or {a: [(b, cost)]}. Empty if malformed."""
    if isinstance(value, dict):
        value = [edge for key, rest in value.items() for edge in _leaving(key, rest)]
    if not isinstance(value, list | tuple | set | frozenset) or not all(map(_is_edge, value)):
        return []
    cheapest: dict[tuple[str, str], float] = {}
    for source, target, cost in value:
        ends = _name(source), _name(target)
        cheapest[ends] = min(cost, cheapest.get(ends, cost))
    return sorted((*ends, cost) for ends, cost in cheapest.items())


def _leaving(key: Any, rest: Any) -> list[Any]:
    if isinstance(key, tuple):
        return [(*key, rest)]
    steps = list(rest.items()) if isinstance(rest, dict) else rest
    if isinstance(steps, list | tuple) and all(isinstance(step, list | tuple) for step in steps):
        return [(key, *step) for step in steps]
    return [None]


def _is_edge(edge: Any) -> bool:
    return (
        isinstance(edge, list | tuple)
        and len(edge) == 3
        and all(isinstance(end, str) or is_number(end) for end in edge[:2])
        and _is_amount(edge[2])
        and edge[2] > 0
    )


def _is_amount(value: Any) -> bool:
    return is_number(value) and 0 <= value <= LARGEST_NUMBER


def _name(state: object) -> str:
    name = state.strip() if isinstance(state, str) else show(state)
    return name.upper() if name in ("s", "g") else name


def _estimates(value: Any, states: set[str]) -> Estimates:
    if not isinstance(value, dict) or not all(map(_is_amount, value.values())):
        advice = _(
            'Write a dict such as {{"A": 2}}, with numbers from 0 to {most}.', most=LARGEST_NUMBER
        )
        raise unreadable("witness_h", value, advice)
    h = {_name(state): estimate for state, estimate in value.items()}
    if strangers := sorted(h.keys() - states):
        advice = _("No edge touches {state}.", state=show(strangers[0], 30))
        raise unreadable("witness_h", value, advice)
    return h


def _same_states(got: Any, expected: Sequence[State]) -> bool:
    """Any collection, in any order. A dict stands for its keys."""
    if not isinstance(got, list | tuple | set | frozenset | dict):
        return False
    return all(state in expected for state in got) and all(state in got for state in expected)


def _picture(edges: list[Edge], goal: State, h: Estimates) -> Evidence:
    graph = Graph(edges, edges[0][0], goal, h)
    caption = _("The graph, with each edge's cost and each state's h.")
    return Evidence(figures=draw_problem(graph, caption), size=len(h))


OVERESTIMATES = Function(
    "overestimated_states",
    ("edges", "goal", "h"),
    _picture,
    _same_states,
    lambda call, states: f"sorted(set({call})) == {sorted(states)}",
)
