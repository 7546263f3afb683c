"""The causes of a wrong depth-first search."""

from collections.abc import Iterator

from searchkit.diagnosis import mistakes
from searchkit.diagnosis.causes import depth_first as shared
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.other_algorithms import trees
from searchkit.diagnosis.probes import Cause, Probes, unshrinkable
from searchkit.maps import ROAD_MAP
from searchkit.search import Verdict
from searchkit.search.referees.dfs import Dfs

_LONG = shared.long_road(125)
_GRAPHS = [shared.CORRIDOR, *shared.both_ways(shared.DEAD_END, shared.RING_WITH_EXIT)]
_GRAPHS += [shared.LOPSIDED, shared.FORK, shared.DEEP_FORK, shared.THORNS, *shared.CYCLES, ROAD_MAP]


def _causes(probes: Probes) -> Iterator[Cause]:
    if lost := [v for v in probes.on(Dfs(shared.CORRIDOR)) if v.rule == "returned_none"]:
        reached_the_goal = [v for v in lost if "C" in v.events]
        yield Cause(mistakes.RESULT_NOT_PASSED_UP, reached_the_goal, unshrinkable)
        return
    if not any(map(shared.backtracks, probes.verdicts.values())):
        yield probes.cause(mistakes.NO_BACKTRACKING, _stops_at_a_dead_end)
    yield probes.cause(mistakes.WRONG_END_OF_QUEUE, _goes_by_levels)
    yield probes.cause(
        mistakes.NOT_DEPTH_FIRST, lambda v: shared.mixes_branches(v) and not _passes_a_goal(v)
    )
    if not probes.where(lambda v: v.rule in ("endless", "loop") and not shared.goes_round(v)):
        yield probes.cause(mistakes.NO_CYCLE_CHECK, shared.goes_round)
    yield probes.cause(mistakes.CONTINUES_PAST_GOAL, _passes_a_goal)
    yield probes.cause(mistakes.CAPS_THE_DEPTH, shared.stops_short)


def _stops_at_a_dead_end(verdict: Verdict) -> bool:
    return (
        verdict.rule == "returned_none"
        and shared.on_a_tree(verdict)
        and verdict.case.problem is not _LONG
    )


def _goes_by_levels(verdict: Verdict) -> bool:
    levels = [{*verdict.events[1:3]}, {*verdict.events[3:]}]
    return verdict.case.problem is shared.LOPSIDED and levels == [{*"AB"}, {*"CDE"}]


def _passes_a_goal(verdict: Verdict) -> bool:
    """A goal need not be expanded, so turning back from one is all that the record shows."""
    rival = verdict.flaw and verdict.flaw.rival
    return verdict.rule in ("past_goal", "left_behind") and verdict.case.problem.is_goal(rival)


diagnose = Diagnoser([Dfs], [*map(Dfs, [*_GRAPHS, _LONG])], _causes, [Dfs(trees()[0].graph)])
