"""Read what a search returned, and say what is wrong with it as a path."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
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
_WORD, _MOST_PRINTED = re.compile(r"\(\d+, \d+\)|\w+"), 2000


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


def read_path(run: Run, value: Any, got: str = "") -> tuple[Path | None, Flaw | None]:
    """The real path that `value` is, and no flaw; or None and no flaw where there rightly is none.

    A flaw of form, such as a reversed path, gives both the path that was meant and its flaw.
    `got` is the sentence that quotes the result, if `value` is not all that was returned.
    """
    problem = run.problem
    states = as_states(value) if isinstance(value, list | tuple) else None
    if states and is_path(problem, states):
        return states, None
    got = got or returned(run.value)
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
        message = _("Your function printed its path, but did not hand it back.")
        return None, Flaw(message, got, mistakes.PATH_NOT_RETURNED)
    if problem.is_goal(problem.start):
        message = _("When the start is a goal, the path is that one state.")
        return None, Flaw(message, got, mistakes.START_NOT_TESTED)
    if run.value is None:
        return None, returned_none()
    if value is None:
        message = _("Your result has None in place of a path, but there is one.")
        return None, Flaw(message, got, rule="returned_none")
    if not states:
        return None, Flaw(_("A path must be a list or tuple of states, from start to goal."), got)
    visited = list(dict.fromkeys(run.states))
    is_order = len(states) > 2 and any(
        part in (run.states, visited) for part in (states, states[:-1])
    )
    message, detail = _where_it_breaks(problem, states)
    return None, Flaw(message, detail, mistakes.RETURNS_EXPANSION_ORDER if is_order else None)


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
            message = _("Give the path alone, with nothing beside or around it.")
            return meant, Flaw(message, got, mistakes.PATH_WITH_EXTRAS, FORM_CREDIT)
    if (states or problem.is_goal(problem.start)) and is_path(
        problem, meant := [problem.start, *states]
    ):
        message = _("Your path leaves out the start.")
        return meant, Flaw(message, got, mistakes.PATH_MISSING_AN_END, FORM_CREDIT)
    for stem in (states, [problem.start, *states]) if states else ():
        if _sound_length(problem, stem) == len(stem):
            steps = sorted(problem.successors(stem[-1]), key=lambda step: step[1])
            if goals := [child for child, _cost in steps if problem.is_goal(child)]:
                return [*stem, goals[0]], _short_of_the_goal(stem is states, got)
    return None


def _short_of_the_goal(has_start: bool, got: str) -> Flaw:
    """It is a flaw of form only if the search was right to take that last step."""
    message = (
        _("Your path stops short of the goal.")
        if has_start
        else _("Your path leaves out the start, and stops short of the goal.")
    )
    unfinished = Flaw(message, got)
    return replace(
        unfinished, mistake=mistakes.PATH_MISSING_AN_END, credit=FORM_CREDIT, if_wrong=unfinished
    )


def _was_printed(run: Run) -> bool:
    """Debugging prints are not a result: the last states that it printed must make up a path."""
    problem = run.problem
    states = {str(state): state for state in problem.states}
    # A cost that is printed beside the path could pass for a state that is a number.
    spare = 2 if isinstance(problem.start, int) else 0
    words = _WORD.findall(run.printed[-_MOST_PRINTED:])
    named = [states[word] for word in words if word in states]
    for end in range(len(named), max(0, len(named) - spare - 1), -1):
        for begin in range(end):
            if is_path(problem, part := named[begin:end]) or is_path(problem, part[::-1]):
                return True
    return False


def _where_it_breaks(problem: Problem, states: Path) -> tuple[str, str]:
    """A message and its detail."""
    sound, path = _sound_length(problem, states), arrows(states)
    if sound == len(states):
        message = _("Your path does not end at a goal.")
        return message, _("{path} does not end at a goal.", path=path)
    message = _("Your result is not a path from the start to a goal.")
    if sound == 0:
        start = label(problem.start)
        return message, _("{path} does not begin at {start}.", path=path, start=start)
    source, target = map(label, states[sound - 1 : sound + 1])
    detail = _("In {path}, no step leads from {source} to {target}.")
    return message, detail.format(path=path, source=source, target=target)
