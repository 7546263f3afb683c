"""Depth-first search with no bound."""

from __future__ import annotations

from grader.checking import Student, translator
from searchkit.depthfirst.order import Branch, Slip
from searchkit.depthfirst.verdict import Judged, attempt, with_path, with_slip
from searchkit.paths import Run, Search, arrows, label, read_path
from searchkit.paths.flaws import reachable
from searchlab import Problem
from searchlab.problem import State

_ = translator(__file__)
DFS = Search("dfs", uses_h=False)


def judge_dfs(student: Student, problem: Problem) -> Judged:
    read = attempt(student, DFS, problem)
    if read.flaw:
        return read
    run = read.run
    read = with_path(read, *read_path(run, run.value), "result")
    if read.flaw and not read.flaw.credit:
        return read
    if read.path and len(set(read.path)) < len(read.path):
        return read.fails(
            "loop",
            _("Your path goes through a state twice."),
            _("It returned {path}.", path=arrows(read.path)),
            "assert len(set(result)) == len(result), result",
        )
    if slip := _first_slip(run, read.path or []):
        return with_slip(read, slip)
    if read.path is None and (missed := reachable(problem) - set(run.expanded)):
        return read.fails(
            "gave_up",
            _("Your search gave up before it had tried every state."),
            _("It never expanded {state}.", state=label(min(missed))),
            f"assert {min(missed)!r} in problem.expanded, problem.expanded",
        )
    return read


def _first_slip(run: Run, path: list[State]) -> Slip | None:
    branch, goal = Branch(run.problem), None
    for position, state in enumerate(run.expanded):
        if goal is not None and state not in path:
            return Slip("past_goal", position, state, goal)
        if slip := branch.take(state, position, thorough=True):
            return slip
        if run.problem.is_goal(state):
            goal = state
    if len(path) > 1 and path[-2] not in branch.children:
        return Slip("unreached", len(run.expanded), path[-1])
    return None
