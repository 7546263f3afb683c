"""Read what a search returns in another course: a path, actions, a node, a cost, or several."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Collection
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, NamedTuple

from searchlab.problem import State

# The parts of a result that stand for a path.
ROUTES = ("path", "path[1:]", "actions", "node")
PARTS = (*ROUTES, "cost", "expanded", "_")


class Found(NamedTuple):
    """What was not returned is None, and so is everything when there is no path."""

    path: list[State] | None = None
    cost: float | None = None
    expanded: int | None = None


def names_in(returns: str) -> list[str]:
    return [name.strip() for name in returns.split(",")]


def read(result: Any, returns: str, problem: Any) -> Found:
    """`returns` names the parts of the result, as in "path, cost". Another form is a ValueError."""
    names = names_in(returns)
    if len(names) > 1 and (_is_failure(result) or (_is_list(result) and not len(result))):
        return Found()
    values = [result] if len(names) == 1 else _listed(result)
    if len(values) != len(names):
        raise ValueError(returns)
    parts = dict(zip(names, values))
    path = cost = expanded = None
    if route := next((name for name in names if name in ROUTES), None):
        if (path := _path(parts[route], route, problem)) is None:
            return Found()
    elif _is_failure(parts["cost"]) or not 0 <= _number(parts["cost"]) < math.inf:
        return Found()
    if "cost" in parts:
        cost = _number(parts["cost"])
    if "expanded" in parts:
        expanded = _count(parts["expanded"])
    return Found(path, cost, expanded)


def _is_failure(value: Any) -> bool:
    """search4e returns a node whose state is "failure"."""
    state = getattr(value, "state", value)
    return value is None or value is False or (isinstance(state, str) and state == "failure")


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | deque) or getattr(value, "ndim", 0) > 0


def _listed(value: Any) -> list[Any]:
    if not _is_list(value):
        raise ValueError(f"{type(value).__name__} ≠ list")
    return list(value.tolist() if hasattr(value, "tolist") else value)


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or math.isnan(value):
        raise ValueError(f"{type(value).__name__} ≠ float")
    return int(value) if isinstance(value, Integral) else float(value)


def _count(value: Any) -> int:
    """A count, or the expanded states themselves."""
    is_collection = isinstance(value, Collection) and not isinstance(value, str)
    if (count := len(value) if is_collection else _number(value)) % 1 != 0:
        raise ValueError(f"{count} ≠ int")
    return int(count)


def _path(value: Any, route: str, problem: Any) -> list[State] | None:
    if _is_failure(value):
        return None
    if route == "node":
        return _states_above(value, problem)
    items = [tuple(item) if isinstance(item, list) else item for item in _listed(value)]
    if route == "path":
        return items or None
    ours = getattr(problem, "adapted", problem)
    if not items:
        return [ours.start] if ours.is_goal(ours.start) else None
    return _followed(items, problem) if route == "actions" else [ours.start, *items]


def _followed(actions: list[Any], problem: Any) -> list[State]:
    """Actions that are listed backward give the path backward."""
    if not all(isinstance(each, str) and each in problem.steps for each in actions):
        raise ValueError("actions")
    for order in (1, -1):
        steps = [problem.steps[each] for each in actions[::order]]
        if all(one[1] == other[0] for one, other in pairwise(steps)):
            return [steps[0][0], *(step[1] for step in steps)][::order]
    raise ValueError("actions")


def _states_above(node: Any, problem: Any) -> list[State]:
    nodes: dict[int, Any] = {}
    while node is not None:
        if id(node) in nodes or not (hasattr(node, "state") and hasattr(node, "parent")):
            raise ValueError(f"{type(node).__name__} ≠ Node")
        nodes[id(node)] = node
        node = node.parent
    chain = list(nodes.values())[::-1]
    for parent, child in pairwise(chain) if hasattr(problem, "steps") else ():
        step = f"{parent.state}>{child.state}"
        if step in problem.steps and getattr(child, "action", step) != step:
            raise ValueError("node.action")
    return [each.state for each in chain]
