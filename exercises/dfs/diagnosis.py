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
from searchvault.probing import Cause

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
]


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    def judge(graph: Graph) -> Judged:
        return judge_dfs(student, graph)

    probes = map(judge, _PROBES)
    return diagnose_with(student, failures, DFS, probes, _CAUSES, lambda _, g: judge(g))


def _loses_its_answer(judged: Judged) -> bool:
    run = judged.run
    return run.problem is traps.CORRIDOR and diagnosing.misses_path(judged) and "B" in run.expanded


def _goes_by_levels(judged: Judged) -> bool:
    order = "".join(map(str, judged.run.expanded))
    return judged.run.problem is traps.LOPSIDED and order in ("SABCD", "SBADC", "SABDC", "SBACD")


_CAUSES: list[Cause[Judged]] = [
    Cause(mistakes.RESULT_NOT_PASSED_UP, _loses_its_answer),
    Cause(None, lambda j: j.run.problem is traps.CORRIDOR and diagnosing.misses_path(j)),
    Cause(mistakes.NO_BACKTRACKING, lambda j: diagnosing.misses_path(j) and on_a_tree(j)),
    Cause(mistakes.WRONG_END_OF_QUEUE, _goes_by_levels),
    diagnosing.NOT_DEPTH_FIRST,
    diagnosing.NO_CYCLE_CHECK,
]
