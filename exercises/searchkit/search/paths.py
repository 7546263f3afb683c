"""Read what a search returned, and say what is wrong with it as a path."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from grader.checking import translator
from searchkit.search import mistakes
from searchkit.search.flaws import FORM_CREDIT, Flaw, returned, returned_none
from searchkit.search.presentation import arrows, label
from searchkit.values import as_states
from searchlab import Problem
from searchlab.problem import State

if TYPE_CHECKING:
    from searchkit.search.case import Run

_ = translator(__file__)
Path = list[State]


def reachable(problem: Problem) -> set[State]:
    found, edge = {problem.start}, {problem.start}
    while edge:
        edge = {child for state in edge for child, _cost in problem.successors(state)} - found
        found |= edge
    return found


def solvable(problem: Problem) -> bool:
    return any(map(problem.is_goal, reachable(problem)))


def best_route(
    problem: Problem, length: Callable[[Path], float], most_states: float = math.inf
) -> Path | None:
    """Found by trying every route, so only for a tree or a very small graph."""

    def completions(path: Path) -> Iterator[Path]:
        if problem.is_goal(path[-1]):
            yield path
        elif len(path) < most_states:
            for child, _cost in problem.successors(path[-1]):
                if child not in path:
                    yield from completions([*path, child])

    return min(completions([problem.start]), key=length, default=None)


def read_path(run: Run, value: Any) -> tuple[Path | None, Flaw | None]:
    """The real path that `value` is, and no flaw; or None and no flaw where there rightly is none.

    A flaw of form, such as a reversed path, gives both the path that was meant and its flaw.
    """
    problem = run.problem
    states = as_states(value) if isinstance(value, list | tuple) else None
    if states and is_path(problem, states):
        return states, None
    got = returned(value)
    if not solvable(problem):
        if value is None:
            return None, None
        message = _("There is no path here, so the answer must be None.")
        if isinstance(value, tuple) and len(value) in (2, 3) and None in value:
            return None, Flaw(message, got, mistakes.PATH_WITH_EXTRAS, FORM_CREDIT)
        return None, Flaw(message, got, mistakes.PATH_WHEN_THERE_IS_NONE)
    if states is not None and (mended := _mend(problem, value, states, got)):
        return mended
    if value is None and _was_printed(run):
        message = _("Your function printed its result and returned None.")
        return None, Flaw(message, got, mistakes.PATH_NOT_RETURNED)
    if problem.is_goal(problem.start):
        message = _("When the start is a goal, the path is that one state.")
        return None, Flaw(message, got, mistakes.START_NOT_TESTED)
    if value is None:
        return None, returned_none()
    if not states:
        return None, Flaw(_("A path must be a list or tuple of states, from start to goal."), got)
    visited = list(dict.fromkeys(run.states))
    is_order = len(states) > 2 and any(
        part in (run.states, visited) for part in (states, states[:-1])
    )
    return None, Flaw(
        _("What your function returned is not a path from the start to a goal."),
        _where_it_breaks(problem, states),
        mistakes.RETURNS_EXPANSION_ORDER if is_order else None,
    )


def is_path(problem: Problem, states: Path) -> bool:
    return _sound_length(problem, states) == len(states) > 0 and problem.is_goal(states[-1])


def _sound_length(problem: Problem, states: Path) -> int:
    """Puts the problem's own states in place of equal ones, such as (0, 1) for (0.0, 1.0)."""
    if not states or states[0] != problem.start:
        return 0
    states[0] = problem.start
    for index in range(1, len(states)):
        for child, _cost in problem.successors(states[index - 1]):
            if child == states[index]:
                states[index] = child
                break
        else:
            return index
    return len(states)


def _mend(problem: Problem, value: Any, states: Path, got: str) -> tuple[Path, Flaw] | None:
    if is_path(problem, meant := states[::-1]):
        message = _("Your path runs from the goal to the start.")
        return meant, Flaw(message, got, mistakes.REVERSED_PATH, FORM_CREDIT)
    wrapped = [as_states(part) for part in value[:4] if isinstance(part, list | tuple)]
    for meant in wrapped if len(value) <= 4 else []:
        if is_path(problem, meant):
            message = _("Return the path alone, with nothing beside or around it.")
            return meant, Flaw(message, got, mistakes.PATH_WITH_EXTRAS, FORM_CREDIT)
    completed = [[problem.start, *states]] if states or problem.is_goal(problem.start) else []
    for stem in (states, *completed):
        if stem and _sound_length(problem, stem) == len(stem):
            steps = sorted(problem.successors(stem[-1]), key=lambda step: step[1])
            completed = completed + [[*stem, child] for child, _cost in steps]
    for meant in completed:
        if is_path(problem, meant):
            message = _("Your path leaves out the start or the goal.")
            return meant, Flaw(message, got, mistakes.PATH_MISSING_AN_END, FORM_CREDIT)
    return None


def _was_printed(run: Run) -> bool:
    """Debugging prints are not a result: the last line must name both ends."""
    last = run.printed.strip()[-1000:]
    goals = getattr(run.problem, "goals", None) or [run.problem.goal]
    return str(run.problem.start) in last and any(
        str(goal) in last.split("\n")[-1] for goal in goals
    )


def _where_it_breaks(problem: Problem, states: Path) -> str:
    sound, path = _sound_length(problem, states), arrows(states)
    if sound == 0:
        return _(
            "It returned {path}, which does not begin at {start}.",
            path=path,
            start=label(problem.start),
        )
    if sound == len(states):
        return _("It returned {path}, which does not end at a goal.", path=path)
    source, target = map(label, states[sound - 1 : sound + 1])
    return _(
        "It returned {path}, but no step leads from {source} to {target}.",
        path=path,
        source=source,
        target=target,
    )
