"""Name the mistake in a depth-limited search, or in the loop around it, from small probes."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.depthfirst import Judged, judge_deepening, judge_limited
from searchkit.maps import AT_THE_GOAL
from searchkit.paths import Search
from searchlab import Graph
from searchvault.depthfirst import diagnosing, mistakes, traps
from searchvault.depthfirst.diagnosing import both_ways, diagnose_with, graph_of, on_a_tree
from searchvault.probing import Cause

# A graph with a limit for depth_limited, or with none for iterative_deepening.
_PROBES: list[tuple[Graph, tuple[int, ...]]] = [
    *((traps.CORRIDOR, (limit,)) for limit in (5, 3, 2)),
    *((graph, (2,)) for graph in both_ways(traps.LONG_DEAD_END, traps.UNEVEN, traps.SHORTCUT)),
    *((graph, (4,)) for graph in both_ways(traps.DETOUR, traps.LONG_DETOUR)),
    *((graph, (6,)) for graph in (traps.FORK, AT_THE_GOAL, *traps.CYCLES)),
    *((graph, ()) for graph in both_ways(traps.SHORTCUT, traps.LONG_DETOUR, traps.NEAR_AND_FAR)),
    *((graph, ()) for graph in (traps.CORRIDOR, traps.DEEP_FORK, AT_THE_GOAL, traps.FORK)),
    *((graph, ()) for graph in traps.CYCLES),
    (traps.corridor(26, start=1), ()),
]


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    def judge(graph: Graph, limit: tuple[int, ...]) -> Judged:
        return judge_limited(student, graph, *limit) if limit else judge_deepening(student, graph)

    return diagnose_with(
        student,
        failures,
        Search("depth_limited", False, (5,)),
        (judge(*probe) for probe in _PROBES),
        _CAUSES,
        lambda judged, graph: judge(graph, judged.run.search.arguments),
    )


def _is_limited(judged: Judged, *limits: int) -> bool:
    return any(not limits or limit in limits for limit in judged.run.search.arguments)


def _lost_with_room_to_spare(judged: Judged) -> bool:
    return _is_limited(judged, 5) and judged.symptom == "missed"


def _is_off_by_one(judged: Judged) -> bool:
    if judged.run.problem is not traps.CORRIDOR or not _is_limited(judged, 2, 3):
        return False
    return judged.symptom in ("missed", "too_long")


def _stops_at_a_cutoff(judged: Judged) -> bool:
    if _is_limited(judged):
        return judged.symptom == "false_failure" and on_a_tree(judged)
    return diagnosing.misses_path(judged) and len(judged.run.expanded) <= 1


def _cuts_nothing(judged: Judged) -> bool:
    return judged.symptom == "false_cutoff" and traps.is_acyclic(graph_of(judged))


def _skips_limits(judged: Judged) -> bool:
    return (
        not _is_limited(judged) and judged.symptom in ("too_long", "beyond") and on_a_tree(judged)
    )


_CAUSES: list[Cause[Judged]] = [
    Cause(None, _lost_with_room_to_spare),
    Cause(mistakes.LIMIT_OFF_BY_ONE, _is_off_by_one),
    Cause(mistakes.NO_BACKTRACKING, lambda j: j.symptom == "missed" and on_a_tree(j)),
    Cause(mistakes.CUTOFF_TAKEN_FOR_FAILURE, _stops_at_a_cutoff),
    Cause(mistakes.FAILURE_TAKEN_FOR_CUTOFF, _cuts_nothing),
    diagnosing.NOT_DEPTH_FIRST,
    Cause(mistakes.SKIPS_LIMITS, _skips_limits),
    diagnosing.STUCK,
    diagnosing.LOST_ON_A_TREE,
    diagnosing.SHARED_VISITED_SET,
    diagnosing.NEVER_GIVES_UP,
    diagnosing.NO_CYCLE_CHECK,
    diagnosing.CAPS_THE_DEPTH,
]
