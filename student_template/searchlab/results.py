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
_NO_PATH = ("None", "False", "[]")
_CONSTANTS: dict[str, Any] = {
    "None": None,
    "False": False,
    "[]": [],
    "inf": math.inf,
    "-1": -1,
    "0": 0,
}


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
        raise ValueError(f"The result must have {len(names)} values ({returns}), not {result!r}.")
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


def parts_of(no_path: str) -> list[str]:
    return names_in(no_path.strip().removeprefix("(").removesuffix(")"))


def means_no_path(no_path: str, returns: str) -> bool:
    """Whether `is_like` knows this form, and `read` takes it for no path."""
    parts, names = parts_of(no_path), names_in(returns)
    if not set(parts) <= {*_CONSTANTS, "_"} or len(parts) not in (1, len(names)):
        return False
    if len(parts) < len(names):
        return parts[0] in _NO_PATH
    given = dict(zip(names, parts))
    if route := next((name for name in names if name in ROUTES), None):
        return given[route] in _NO_PATH
    return given["cost"] in ("None", "False", "inf", "-1")


def is_like(result: Any, no_path: str) -> bool:
    """`no_path` gives the result, or each of its parts, as in "None, _". `_` is anything."""
    parts = parts_of(no_path)
    values = _listed(result) if parts[1:] and _is_list(result) else [result]
    return len(values) == len(parts) and all(map(_is_written, values, parts))


def _is_written(value: Any, part: str) -> bool:
    if part == "_":
        return True
    if part == "[]":
        return _is_list(value) and not len(value)
    if part in ("None", "False"):
        return value is _CONSTANTS[part]
    return isinstance(value, Real) and not isinstance(value, bool) and value == _CONSTANTS[part]


def _is_failure(value: Any) -> bool:
    """search4e returns a node whose state is "failure"."""
    state = getattr(value, "state", value)
    return value is None or value is False or (isinstance(state, str) and state == "failure")


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | deque) or getattr(value, "ndim", 0) > 0


def _listed(value: Any) -> list[Any]:
    if not _is_list(value):
        raise ValueError(f"A list or a tuple was expected in place of {value!r}.")
    return list(value.tolist() if hasattr(value, "tolist") else value)


def _number(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or math.isnan(value):
        raise ValueError(f"A number was expected in place of {value!r}.")
    return int(value) if isinstance(value, Integral) else float(value)


def _count(value: Any) -> int:
    """A count, or the expanded states themselves."""
    is_collection = isinstance(value, Collection) and not isinstance(value, str)
    if (count := len(value) if is_collection else _number(value)) % 1 != 0:
        raise ValueError(f"A count is a whole number, and {count} is not.")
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
        raise ValueError(f"{actions!r} must hold only actions that the problem offered.")
    for order in (1, -1):
        steps = [problem.steps[each] for each in actions[::order]]
        if all(one[1] == other[0] for one, other in pairwise(steps)):
            return [steps[0][0], *(step[1] for step in steps)][::order]
    raise ValueError(f"In {actions!r}, an action does not begin where the one before it ends.")


def _states_above(node: Any, problem: Any) -> list[State]:
    nodes: dict[int, Any] = {}
    while node is not None:
        if not (hasattr(node, "state") and hasattr(node, "parent")):
            raise ValueError(
                f"A node, with a state and a parent, was expected in place of {node!r}."
            )
        if id(node) in nodes:
            raise ValueError(f"The parents of the node of {node.state!r} lead back to that node.")
        nodes[id(node)] = node
        node = node.parent
    chain = list(nodes.values())[::-1]
    for parent, child in pairwise(chain) if hasattr(problem, "steps") else ():
        step = f"{parent.state}>{child.state}"
        if step in problem.steps and getattr(child, "action", step) != step:
            raise ValueError(f"The node of {child.state!r} must have the action {step!r}.")
    return [each.state for each in chain]
