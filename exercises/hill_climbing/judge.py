"""The legal steps of each way to climb."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from grader.checking import show, translator
from searchkit.local import Flaw, Task, walks
from searchlab.local import Climbs, LocalProblem
from searchlab.problem import State

_ = translator(__file__)


def _steepest(walk: Any, problem: LocalProblem, start: State, sideways: int) -> Flaw | None:
    if flaw := walks.malformed(walk, problem, start):
        return flaw
    level_moves = 0
    for step, (before, after) in enumerate(pairwise(walk), 1):
        if after not in problem.neighbours(before):
            return walks.jump(step)
        gain = problem.value(after) - problem.value(before)
        level_moves = level_moves + 1 if gain == 0 else 0
        if gain < 0:
            return Flaw(_("The climb goes downhill."), step)
        if gain < _best_gain(problem, before):
            return Flaw(_("The climb moves to a neighbour that is not a highest one."), step)
        if level_moves > sideways:
            return Flaw(_("The climb makes more sideways moves in a row than it may."), step)
    gain = _best_gain(problem, walk[-1])
    if gain > 0:
        return _stops_below_a_neighbour(walk)
    if gain == 0 and level_moves < sideways and not problem.is_goal(walk[-1]):
        return Flaw(_("The climb stops although it may still move sideways."), len(walk) - 1)
    return None


def _uphill(walk: Any, problem: LocalProblem, start: State, *_patience: int) -> Flaw | None:
    if flaw := walks.malformed(walk, problem, start):
        return flaw
    for step, (before, after) in enumerate(pairwise(walk), 1):
        if after not in problem.neighbours(before):
            return walks.jump(step)
        if problem.value(after) <= problem.value(before):
            return Flaw(_("The climb moves to a neighbour that is not strictly higher."), step)
    return None


def _to_a_summit(walk: Any, problem: LocalProblem, start: State) -> Flaw | None:
    if flaw := _uphill(walk, problem, start):
        return flaw
    return _stops_below_a_neighbour(walk) if _best_gain(problem, walk[-1]) > 0 else None


def _restarts(result: Any, problem: LocalProblem, climb: Climbs, attempts: int) -> Flaw | None:
    ends = {walk[0]: walk[-1] for walk in climb.walks}
    if not _is_pair(result) or not walks.are_states(result[1], problem) or not result[1]:
        return Flaw(_("random_restart must call climb on a state from problem.random_state."))
    returned, reached = result[0], [ends[start] for start in result[1]]
    if any(map(problem.is_goal, reached[:-1])):
        return Flaw(_("random_restart climbs again after a climb has reached a goal."))
    if len(reached) > attempts:
        return Flaw(_("random_restart climbs more often than it may."))
    if len(reached) < attempts and not problem.is_goal(reached[-1]):
        return Flaw(_("random_restart gives up with attempts left."))
    if returned not in reached or problem.value(returned) < max(map(problem.value, reached)):
        return Flaw(_("random_restart must return the highest state at which a climb ended."))
    return None


def _describe_restarts(result: Any) -> str:
    if not _is_pair(result):
        return show(result)
    starts = ", ".join(map(show, result[1][:12]))
    return _("climbs from [{starts}], returns {state}", starts=starts, state=show(result[0]))


def _is_pair(result: Any) -> bool:
    return isinstance(result, tuple) and len(result) == 2 and isinstance(result[1], tuple)


def _best_gain(problem: LocalProblem, state: State) -> float:
    return max(map(problem.value, problem.neighbours(state))) - problem.value(state)


def _stops_below_a_neighbour(walk: tuple[State, ...]) -> Flaw:
    return Flaw(_("The climb stops although a neighbour is higher."), len(walk) - 1)


STEEPEST = walks.task("steepest_ascent", _steepest)
STOCHASTIC = walks.task("stochastic_climb", _to_a_summit)
FIRST_CHOICE = walks.task("first_choice_climb", _uphill)
RESTART = Task("random_restart", _restarts, random=True, describe=_describe_restarts)
RESTART_COST = Task("restart_cost")
