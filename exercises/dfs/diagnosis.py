"""Name the mistake in a depth-first search from what it does on small probes."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.depthfirst import Judged, judge_dfs
from searchkit.depthfirst.plain import DFS
from searchkit.maps import AT_THE_GOAL, ROAD_MAP
from searchlab import Graph
from searchvault.depthfirst import diagnosing, mistakes, traps
from searchvault.depthfirst.diagnosing import both_ways, diagnose_with, on_a_tree
from searchvault.graphs.retracing import retracing_finding
from searchvault.probing import Cause

_LONG = traps.corridor(125, start=1)
_PROBES = [
    traps.CORRIDOR,
    *both_ways(traps.DEAD_END, traps.RING_WITH_EXIT),
    traps.LOPSIDED,
    traps.FORK,
    traps.DEEP_FORK,
    traps.COMB,
    AT_THE_GOAL,
    *traps.CYCLES,
    ROAD_MAP,
    _LONG,
]


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    def judge(graph: Graph) -> Judged:
        return judge_dfs(student, graph)

    if retraced := retracing_finding(student, failures, DFS):
        return [retraced]
    probes = map(judge, _PROBES)
    return diagnose_with(student, failures, DFS, probes, _CAUSES, lambda _, g: judge(g))


def _loses_its_answer(judged: Judged) -> bool:
    run = judged.run
    return run.problem is traps.CORRIDOR and diagnosing.misses_path(judged) and "B" in run.expanded


def _stops_at_a_dead_end(judged: Judged) -> bool:
    return diagnosing.misses_path(judged) and on_a_tree(judged) and judged.run.problem is not _LONG


def _goes_by_levels(judged: Judged) -> bool:
    order = "".join(map(str, judged.run.expanded))
    return judged.run.problem is traps.LOPSIDED and order in ("SABCD", "SBADC", "SABDC", "SBACD")


def _passes_a_goal(judged: Judged) -> bool:
    """A goal need not be expanded, so turning back from one is all that the record shows."""
    slip = judged.slip
    if slip is None or slip.kind not in ("past_goal", "left_behind"):
        return False
    return judged.run.problem.is_goal(slip.other)


_CAUSES: list[Cause[Judged]] = [
    Cause(mistakes.RESULT_NOT_PASSED_UP, _loses_its_answer),
    Cause(None, lambda j: j.run.problem is traps.CORRIDOR and diagnosing.misses_path(j)),
    Cause(mistakes.NO_BACKTRACKING, _stops_at_a_dead_end),
    Cause(mistakes.WRONG_END_OF_QUEUE, _goes_by_levels),
    Cause(
        mistakes.NOT_DEPTH_FIRST,
        lambda j: diagnosing.NOT_DEPTH_FIRST.shows(j) and not _passes_a_goal(j),
    ),
    diagnosing.NO_CYCLE_CHECK,
    Cause(mistakes.CONTINUES_PAST_GOAL, _passes_a_goal),
    diagnosing.CAPS_THE_DEPTH,
]
