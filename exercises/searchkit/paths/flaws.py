"""What can be wrong with a returned path, whichever search returned it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from grader.checking import Evidence, Failure, Mistake, show, translator
from searchkit.paths import mistakes
from searchkit.paths.runs import Run, as_states
from searchkit.paths.telling import arrows, label
from searchlab import Problem
from searchlab.problem import State

_ = translator(__file__)
FORM_CREDIT = 0.5


@dataclass(frozen=True)
class Flaw:
    """`message` holds nothing of the problem, so a hidden check may show it. `detail` does."""

    message: str
    detail: str = ""
    mistake: Mistake | None = None
    credit: float = 0.0
    cause: Failure | None = None

    def failure(self, evidence: Evidence | None = None) -> Failure:
        return Failure(
            self.message,
            evidence=evidence or Evidence(text=self.detail),
            mistake=self.mistake,
            credit=self.credit,
            error=self.cause.error if self.cause else None,
            fault=self.cause.fault if self.cause else None,
        )


def reachable(problem: Problem) -> set[State]:
    found, edge = {problem.start}, {problem.start}
    while edge:
        edge = {child for state in edge for child, _cost in problem.successors(state)} - found
        found |= edge
    return found


def solvable(problem: Problem) -> bool:
    """A problem too large to flood says so itself, in an attribute `solvable`."""
    known = getattr(problem, "solvable", None)
    return any(map(problem.is_goal, reachable(problem))) if known is None else bool(known)


def accident(run: Run) -> Flaw | None:
    """The run's exception, hang or spent budget, with its cause where behaviour shows it."""
    failure = run.failure
    if failure is None:
        return None
    said = f"{failure.error.type}: {failure.error.text}" if failure.error else ""
    detail, mistake = said if failure.fault == "exception" else "", None
    if failure.fault == "stopped" and failure.error:
        failure.error.text = ""  # The driver's words are English, and the detail says more.
    if failure.fault in ("stopped", "recursion") and run.expanded:
        counts = Counter(run.expanded).most_common(2)
        detail = _(
            "It was stopped after {count} expansions, {times} of them of {state}.",
            count=len(run.expanded),
            times=counts[0][1],
            state=label(counts[0][0]),
        )
        mistake = mistakes.NO_DUPLICATE_CHECK if len(counts) == 2 and counts[1][1] > 2 else None
    elif said.startswith("TypeError") and "not supported between instances" in said:
        mistake = mistakes.UNORDERABLE_NODES
    elif said.startswith("AttributeError") and "attribute 'goal'" in said:
        mistake = None if hasattr(run.problem, "goal") else mistakes.ASSUMES_ONE_GOAL
    elif failure.fault in ("exception", "timeout") and _ran_out_of_states(run):
        mistake = mistakes.CRASHES_WITHOUT_PATH
    return Flaw(failure.message, detail, mistake, cause=failure)


def _ran_out_of_states(run: Run) -> bool:
    return not solvable(run.problem) and (
        hasattr(run.problem, "solvable") or reachable(run.problem) <= set(run.expanded)
    )


def read_path(run: Run, value: Any) -> tuple[list[State] | None, Flaw | None]:
    """The real path that `value` is, and no flaw; or None and no flaw where there rightly is none.

    A slip of form, such as a reversed path, gives both the path that was meant and its flaw.
    """
    problem = run.problem
    states = as_states(value) if isinstance(value, list | tuple) else None
    if states and is_path(problem, states):
        return states, None
    got = _("It returned {value}.", value=show(value))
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
        return None, Flaw(_("Your function returned None, but there is a path."), got)
    if not states:
        return None, Flaw(_("A path must be a list or tuple of states, from start to goal."), got)
    visited = list(dict.fromkeys(run.expanded))
    is_order = len(states) > 2 and any(
        part in (run.expanded, visited) for part in (states, states[:-1])
    )
    return None, Flaw(
        _("What your function returned is not a path from the start to a goal."),
        _where_it_breaks(problem, states),
        mistakes.RETURNS_EXPANSION_ORDER if is_order else None,
    )


def is_path(problem: Problem, states: list[State]) -> bool:
    return _sound_length(problem, states) == len(states) > 0 and problem.is_goal(states[-1])


def _sound_length(problem: Problem, states: list[State]) -> int:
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


def _mend(
    problem: Problem, value: Any, states: list[State], got: str
) -> tuple[list[State], Flaw] | None:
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


def _where_it_breaks(problem: Problem, states: list[State]) -> str:
    sound, path = _sound_length(problem, states), arrows(states)
    if sound == 0:
        return _(
            "It returned {path}, which does not begin at {start}.",
            path=path,
            start=label(problem.start),
        )
    if sound == len(states):
        return _("It returned {path}, which does not end at a goal.", path=path)
    source, target = map(label, next(pairwise(states[sound - 1 :])))
    return _(
        "It returned {path}, but no step leads from {source} to {target}.",
        path=path,
        source=source,
        target=target,
    )
