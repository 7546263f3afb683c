"""Try a formulation of the robot's task. Its states may be anything, so they never leave here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from searchlab.drivers import Probe

Plan = tuple[str, ...]
Function = Callable[..., Any]
ACTIONS = ("up", "down", "left", "right")
MISFORMED = "misformed"


class Obstacle:
    """What keeps a search from using a robot's states. Only plain data leaves the sandbox."""

    NONE, UNHASHABLE, TOO_MANY, UNSTEADY = range(4)


def walk(
    probe: Probe,
    start: Function,
    step: Function,
    is_goal: Function,
    walks: Sequence[tuple[Plan, Sequence[str]]],
    tests_goal: bool,
) -> None:
    """Records (cost, at a goal) for each walk's start, then for each of its actions.

    An impossible action has the cost None, and leaves the robot where it is.
    """
    for plan, actions in walks:
        state = start(plan)
        probe.record.append((0, tests_goal and bool(is_goal(plan, state))))
        for action in actions:
            state, cost = _after(state, step(plan, state, action))
            probe.record.append((cost, tests_goal and bool(is_goal(plan, state))))


def survey(probe: Probe, start: Function, step: Function, plan: Plan, most: int) -> tuple[int, int]:
    """Visit every state. Returns the first `Obstacle` met, and how many states were found."""
    states = [start(plan)]
    answers = {}
    for state in states:
        try:
            hash(state)
        except TypeError:
            return Obstacle.UNHASHABLE, len(states)
        if len(states) > most:
            return Obstacle.TOO_MANY, len(states)
        for action in ACTIONS:
            child, _cost = answers[state, action] = _after(state, step(plan, state, action))
            if child not in states:
                states.append(child)
    for (state, action), answer in answers.items():
        if _after(state, step(plan, state, action)) != answer:
            return Obstacle.UNSTEADY, len(states)
    return Obstacle.NONE, len(states)


def _after(state: Any, answer: Any) -> tuple[Any, Any]:
    if answer is None:
        return state, None
    if isinstance(answer, tuple | list) and len(answer) == 2 and answer[1] is not None:
        return answer[0], answer[1]
    return state, MISFORMED
