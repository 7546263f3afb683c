"""What every walk must be: a list of states, from the start, each beside the one before."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from grader.checking import Mistake, translator
from searchkit.local.cases import Flaw, Task
from searchlab.local import Landscape, LocalProblem, Queens
from searchlab.problem import State

_ = translator(__file__)

LAST_STATE_ONLY = Mistake(
    "last_state_only",
    _.lazy("One state is returned instead of the walk"),
    _.lazy("The steps are what is judged here, and a single state does not show them."),
    _.lazy("Where could you keep each state as you reach it?"),
)


def task(name: str, judge: Callable[..., Flaw | None]) -> Task:
    """A random search that returns its walk."""
    return Task(name, judge, random=True, walk=True, end_only=LAST_STATE_ONLY, frames=_frames)


def is_state(value: Any, problem: LocalProblem) -> bool:
    if isinstance(problem, Queens):
        whole = isinstance(value, tuple) and len(value) == problem.size
        return whole and all(_is_index(row, problem.size) for row in value)
    return isinstance(problem, Landscape) and _is_index(value, len(problem.heights))


def are_states(values: Any, problem: LocalProblem) -> bool:
    return isinstance(values, tuple) and all(is_state(value, problem) for value in values)


def malformed(walk: Any, problem: LocalProblem, start: State) -> Flaw | None:
    if not are_states(walk, problem):
        return Flaw(_("The result must be the list of all the states of the walk."))
    if walk[:1] != (start,):
        return Flaw(_("The walk must open with the start."), 0)
    return None


def jump(step: int) -> Flaw:
    return Flaw(_("The walk moves to a state that is not a neighbour of the one before."), step)


def _frames(walk: Any, problem: LocalProblem, start: State, *_rest: Any) -> Sequence[list[State]]:
    return [[state] for state in walk] if walk and are_states(walk, problem) else [[start]]


def _is_index(value: Any, size: int) -> bool:
    return type(value) is int and 0 <= value < size
