"""The right definitions, and the wrong ones that students write."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial
from operator import ge, gt, le, lt
from statistics import fmean

from searchkit.functions import mistakes as shared
from searchkit.functions.diagnosing import ANYTHING
from searchlab import Graph
from searchvault.functions import AnswerKey, WrongFormula
from searchvault.functions.mistakes import ADDS_HEURISTICS
from searchvault.graphs import costs_to_goal

from . import cases, judge, judge_mistakes, mistakes
from .judge import Estimates, Roads

Comparison = Callable[[float, float], bool]
Step = tuple[str, str]


def true_costs(roads: Roads, goal: str, two_way: bool = True) -> Estimates:
    return costs_to_goal(Graph(roads, goal, goal, two_way=two_way))


def _reversed(roads: Roads) -> Roads:
    return [(b, a, cost) for a, b, cost in roads]


def _first_found(roads: Roads, goal: str) -> Estimates:
    graph, queue = Graph(roads, goal, goal, two_way=True), [goal]
    costs: Estimates = {goal: 0}
    for town in queue:
        for other, cost in graph.successors(town):
            if other not in costs:
                costs[other] = costs[town] + cost
                queue.append(other)
    return costs


def _within(
    costs_of: Callable[[Roads, str], Estimates], holds: Comparison = le, at_goal: bool = True
) -> Callable[[Roads, str, Estimates], bool]:
    def verdict(roads: Roads, goal: str, h: Estimates) -> bool:
        costs = costs_of(roads, goal)
        return all(holds(h[t], costs.get(t, math.inf)) for t in h if at_goal or t != goal)

    return verdict


def _breaches(steps: Roads, h: Estimates, breaks: Comparison = gt) -> list[Step]:
    return sorted((a, b) for a, b, cost in steps if breaks(h[a], cost + h[b]))


def inconsistent(roads: Roads, h: Estimates, breaks: Comparison = gt) -> list[Step]:
    return _breaches(roads + _reversed(roads), h, breaks)


def _too_steep(roads: Roads, h: Estimates) -> list[Step]:
    return [(a, b) for a, b, cost in roads if abs(h[a] - h[b]) > cost]


def _turned(steps: Iterable[Step]) -> list[Step]:
    return [(b, a) for a, b in steps]


def _unit(roads: Roads) -> Roads:
    return [(a, b, 1) for a, b, _cost in roads]


def _compared(
    over: Callable[[Iterable[bool]], bool], holds: Comparison, h1: Estimates, h2: Estimates
) -> bool:
    return over(holds(h1[town], h2[town]) for town in h1)


def _combined(by: Callable[[list[float]], float], heuristics: list[Estimates]) -> Estimates:
    return {town: by([h[town] for h in heuristics]) for town in heuristics[0]}


def _by_position(heuristics: list[Estimates]) -> Estimates:
    return dict(zip(heuristics[0], map(max, zip(*(h.values() for h in heuristics)))))


ADMISSIBLE = AnswerKey(
    judge.ADMISSIBLE,
    _within(true_costs),
    [
        WrongFormula(judge_mistakes.GOAL_NOT_CHECKED, _within(true_costs, at_goal=False)),
        WrongFormula(shared.EQUALITY_REFUSED, _within(true_costs, lt, at_goal=False)),
        WrongFormula(judge_mistakes.COMPARISON_REVERSED, _within(true_costs, ge)),
        WrongFormula(
            judge_mistakes.ONE_DIRECTION_ONLY, _within(partial(true_costs, two_way=False))
        ),
        WrongFormula(
            judge_mistakes.ONE_DIRECTION_ONLY,
            _within(lambda r, g: true_costs(_reversed(r), g, False)),
        ),
        WrongFormula(
            judge_mistakes.COUNTS_HOPS, _within(lambda roads, goal: true_costs(_unit(roads), goal))
        ),
        WrongFormula(shared.IGNORES_CHEAPER_ROUTE, _within(_first_found)),
        WrongFormula(
            shared.CONSISTENCY_FOR_ADMISSIBILITY, lambda r, _goal, h: not inconsistent(r, h)
        ),
        WrongFormula(
            shared.CONSISTENCY_FOR_ADMISSIBILITY,
            lambda roads, goal, h: not (h[goal] or inconsistent(roads, h)),
        ),
    ],
    cases.for_admissibility,
)
INCONSISTENT = AnswerKey(
    judge.INCONSISTENT,
    inconsistent,
    [
        WrongFormula(judge_mistakes.ONE_DIRECTION_ONLY, _breaches),
        WrongFormula(
            judge_mistakes.ONE_DIRECTION_ONLY, lambda roads, h: _breaches(_reversed(roads), h)
        ),
        WrongFormula(shared.EQUALITY_REFUSED, partial(inconsistent, breaks=ge)),
        WrongFormula(judge_mistakes.COMPARISON_REVERSED, partial(inconsistent, breaks=le)),
        WrongFormula(judge_mistakes.COMPARISON_REVERSED, partial(inconsistent, breaks=lt)),
        WrongFormula(
            judge_mistakes.BOTH_DIRECTIONS_BLAMED, lambda roads, h: _turned(inconsistent(roads, h))
        ),
        WrongFormula(judge_mistakes.BOTH_DIRECTIONS_BLAMED, _too_steep),
        WrongFormula(
            judge_mistakes.BOTH_DIRECTIONS_BLAMED, lambda r, h: _too_steep(r + _reversed(r), h)
        ),
        WrongFormula(judge_mistakes.COUNTS_HOPS, lambda roads, h: inconsistent(_unit(roads), h)),
        WrongFormula(
            judge_mistakes.STOPS_AT_THE_FIRST,
            lambda roads, h: next(filter(None, (inconsistent([road], h) for road in roads)), []),
        ),
    ],
    cases.for_consistency,
)
DOMINATES = AnswerKey(
    judge.DOMINATES,
    partial(_compared, all, ge),
    [
        WrongFormula(judge_mistakes.COMPARISON_REVERSED, partial(_compared, all, le)),
        WrongFormula(shared.EQUALITY_REFUSED, partial(_compared, all, gt)),
        WrongFormula(judge_mistakes.DOMINATES_IN_PART, partial(_compared, any, gt)),
        WrongFormula(judge_mistakes.DOMINATES_IN_PART, partial(_compared, any, ge)),
        WrongFormula(
            judge_mistakes.DOMINATES_IN_PART, lambda a, b: sum(a.values()) >= sum(b.values())
        ),
        WrongFormula(
            judge_mistakes.DOMINATES_IN_PART, lambda a, b: sum(a.values()) > sum(b.values())
        ),
        WrongFormula(
            judge_mistakes.PAIRED_BY_POSITION, lambda a, b: all(map(ge, a.values(), b.values()))
        ),
        WrongFormula(
            judge_mistakes.STOPS_AT_THE_FIRST, lambda a, b: next(a[town] >= b[town] for town in a)
        ),
    ],
    cases.for_dominance,
)
COMBINE = AnswerKey(
    judge.COMBINE,
    partial(_combined, max),
    [
        WrongFormula(ADDS_HEURISTICS, partial(_combined, sum)),
        WrongFormula(mistakes.WEAK_COMBINATION, partial(_combined, min)),
        WrongFormula(mistakes.WEAK_COMBINATION, partial(_combined, fmean)),
        WrongFormula(
            mistakes.WEAK_COMBINATION, lambda each: max(each, key=lambda h: sum(h.values()))
        ),
        WrongFormula(judge_mistakes.PAIRED_BY_POSITION, _by_position),
        WrongFormula(
            judge_mistakes.STOPS_AT_THE_FIRST,
            lambda each: _combined(max, each[:2]) if len(each) > 1 else ANYTHING,
        ),
    ],
    cases.for_combining,
)
