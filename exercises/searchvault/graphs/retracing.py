"""Spot a search that finds the goal, then goes wrong on its way back along the parent links.

Each test compares two runs on corridors that differ in one respect only.
"""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Evidence, Failure, Finding, Mistake, Student, show, translator
from searchkit.paths import Run, Search, arrows, draw, read_path, run_search, snippet
from searchkit.paths.mistakes import PATH_MISSING_AN_END
from searchlab import Graph
from searchlab.problem import State

_ = translator(__file__)
_ENDLESS = ("timeout", "memory")
# Not single letters, for which set(problem.start) happens to work.
_NAMES = ("S1", "A1", "G1")

PARENT_LOOP = Mistake(
    "parent_loop",
    _.lazy("The way back from the goal never ends"),
    _.lazy(
        "Your search gets to the goal, then runs on without expanding anything. This happens when "
        "two states have become each other's parent."
    ),
    _.lazy("When a step leads back to the start, does your search see that it has been there?"),
)
ZERO_TAKEN_FOR_NONE = Mistake(
    "zero_taken_for_none",
    _.lazy("The state 0 is taken for no state at all"),
    _.lazy("Python counts 0, an empty text and an empty tuple as false, yet each can be a state."),
    _.lazy("Where do you use a state as a condition, and what do you really mean to ask there?"),
)


def retracing_finding(
    student: Student, failures: Sequence[Failure], search: Search
) -> Finding | None:
    return _parent_loop(student, failures, search) or _lost_zero(student, failures, search)


def _parent_loop(student: Student, failures: Sequence[Failure], search: Search) -> Finding | None:
    endless = [failure for failure in failures if failure.fault in _ENDLESS]
    if not endless or not _is_right(run_search(student, search, _corridor(*_NAMES))):
        return None
    run = run_search(student, search, _corridor(*_NAMES, two_way=True))
    if not run.failure or run.failure.fault not in _ENDLESS or _NAMES[1] not in run.expanded:
        return None
    # No snippet: pasted into a notebook, it would use up all the memory.
    example = Evidence(
        text=_(
            "It expanded {states}, and never returned. With one-way edges, it finds the path.",
            states=show(run.expanded),
        ),
        expected=arrows(_NAMES),
        got=run.failure.message,
        figures=draw(run, _("The problem.")),
        size=len(_NAMES),
    )
    return Finding(PARENT_LOOP, endless, example)


def _lost_zero(student: Student, failures: Sequence[Failure], search: Search) -> Finding | None:
    if any(failure.mistake is not PATH_MISSING_AN_END for failure in failures):
        return None
    run = run_search(student, search, _corridor(0, 1, 2))
    if _is_right(run) or not _is_right(run_search(student, search, _corridor(1, 2, 3))):
        return None
    example = Evidence(
        text=_("With the states numbered from 1 instead, your path is right."),
        expected=show([0, 1, 2]),
        got=show(run.value),
        figures=draw(run, _("The problem.")),
        snippet=snippet(run, "assert list(path) == [0, 1, 2], path"),
        size=3,
    )
    return Finding(ZERO_TAKEN_FOR_NONE, failures, example)


def _corridor(start: State, middle: State, goal: State, two_way: bool = False) -> Graph:
    return Graph([(start, middle, 1), (middle, goal, 1)], start, goal, two_way=two_way)


def _is_right(run: Run) -> bool:
    return not run.failure and not read_path(run, run.value)[1]
