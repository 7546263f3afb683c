"""Each mistake as a change to the right rules, so that a run can be replayed under it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from grader.checking import Mistake
from searchkit.bestfirst import Strategy
from searchkit.bestfirst.replay import Key, Rules
from searchvault.bestfirst import mistakes

# Outweighs any h in a probe, so that age decides first and h second.
_AGE_FIRST = 1e4


@dataclass(frozen=True)
class Suspect:
    mistake: Mistake
    change: Callable[[Rules], Rules]


def _keyed(mistake: Mistake, key: Callable[[float], Key]) -> Suspect:
    """`key` is given the right weight of h."""
    return Suspect(mistake, lambda rules: rules._replace(key=key(rules.key.h)))


def scaled(factor: float) -> Suspect:
    return _keyed(mistakes.SCALED_HEURISTIC, lambda w: Key(g=1, h=factor * w))


def _marking_stack(stop: Literal["least", "generated"], rules: Rules) -> Rules:
    return rules._replace(key=Key(turn=-1), on_waiting="ignore", on_closed="ignore", stop=stop)


def _lazy_stack(rules: Rules) -> Rules:
    """The latest route to a state comes out first. That is no second mistake."""
    return rules._replace(key=Key(turn=-1), on_waiting="replace", on_closed="ignore")


def _rounded(rounding: Callable[[float], float]) -> Suspect:
    return _keyed(mistakes.ROUNDS_PRIORITY, lambda w: Key(g=1, h=w, rounding=rounding))


_ENDS = [
    _keyed(mistakes.WRONG_END_OF_QUEUE, lambda _w: Key(turn=-1)),
    Suspect(mistakes.WRONG_END_OF_QUEUE, _lazy_stack),
    Suspect(mistakes.WRONG_END_OF_QUEUE, lambda r: r._replace(key=Key(-r.key.g, -r.key.h))),
    _keyed(mistakes.ORDERS_BY_STATE, lambda _w: Key(rank=1)),
]
_COSTED = [
    Suspect(mistakes.HOP_COUNT, lambda rules: rules._replace(measure="steps")),
    _keyed(mistakes.UNORDERED_FRONTIER, lambda _w: Key(turn=1)),
    Suspect(
        mistakes.UNORDERED_FRONTIER, lambda r: r._replace(key=Key(turn=1), on_waiting="in_place")
    ),
    _keyed(mistakes.LAST_STEP_ONLY, lambda w: Key(step=1, h=w)),
    *_ENDS,
]
_INFORMED = [
    _keyed(mistakes.IGNORES_HEURISTIC, lambda _w: Key(g=1)),
    _keyed(mistakes.IGNORES_PATH_COST, lambda _w: Key(h=1)),
    _keyed(mistakes.IGNORES_PATH_COST, lambda w: Key(h=w)),
    _keyed(mistakes.HEURISTIC_OF_PARENT, lambda w: Key(g=1, parent_h=w)),
    Suspect(mistakes.ACCUMULATES_HEURISTIC, lambda r: r._replace(measure="cost_and_h")),
    _keyed(mistakes.ACCUMULATES_HEURISTIC, lambda w: Key(parent_key=1, step=1, h=w)),
    *_COSTED,
    _rounded(math.floor),
    *(_rounded(partial(round, ndigits=digits)) for digits in (0, 1, 2)),
]
_ORDERS = {
    "astar": _INFORMED,
    "ucs": _COSTED,
    "weighted_astar": [
        _keyed(mistakes.WEIGHTS_WRONG_TERM, lambda w: Key(g=w, h=1)),
        _keyed(mistakes.WEIGHTS_WRONG_TERM, lambda w: Key(g=1 - w, h=w)),
        _keyed(mistakes.IGNORES_WEIGHT, lambda _w: Key(g=1, h=1)),
        _keyed(mistakes.IGNORES_WEIGHT, lambda w: Key(g=w, h=w)),
        _keyed(mistakes.ZERO_WEIGHT, lambda w: Key(g=1, h=w) if w else Key(h=1)),
        _keyed(mistakes.ZERO_WEIGHT, lambda w: Key(g=1, h=w or 1)),
        _keyed(mistakes.ROUNDS_WEIGHT, lambda w: Key(g=1, h=int(w))),
        _keyed(mistakes.ROUNDS_WEIGHT, lambda w: Key(g=1, h=round(w))),
        _keyed(mistakes.SCALED_HEURISTIC, lambda w: Key(g=1, h=1 + w)),
        _keyed(mistakes.SCALED_HEURISTIC, lambda w: Key(g=1, h=w * w)),
        *_INFORMED,
    ],
    "bfs": [
        *_ENDS,
        # Marking states when they are generated is right here, so it is no second mistake.
        Suspect(mistakes.WRONG_END_OF_QUEUE, partial(_marking_stack, "least")),
        Suspect(mistakes.WRONG_END_OF_QUEUE, partial(_marking_stack, "generated")),
        Suspect(mistakes.ORDERS_BY_COST, lambda r: r._replace(measure="cost")),
    ],
    "greedy": [
        _keyed(mistakes.GREEDY_WITH_PATH_COST, lambda _w: Key(g=1, h=1)),
        _keyed(mistakes.GREEDY_WITH_PATH_COST, lambda _w: Key(step=1, h=1)),
        _keyed(mistakes.IGNORES_HEURISTIC, lambda _w: Key(g=1)),
        _keyed(mistakes.HEURISTIC_OF_PARENT, lambda _w: Key(parent_h=1)),
        _keyed(mistakes.ACCUMULATES_HEURISTIC, lambda _w: Key(parent_key=1, h=1)),
        _keyed(mistakes.FOLLOWS_BEST_CHILD, lambda _w: Key(h=1, turn=-_AGE_FIRST)),
        Suspect(mistakes.FOLLOWS_BEST_CHILD, lambda rules: rules._replace(forgets_frontier=True)),
        _keyed(mistakes.UNORDERED_FRONTIER, lambda _w: Key(turn=1)),
        *_ENDS,
    ],
}
STOPS = [
    Suspect(mistakes.GOAL_TEST_ON_GENERATION, lambda rules: rules._replace(stop="generated")),
    Suspect(mistakes.CONTINUES_PAST_GOAL, lambda rules: rules._replace(stop="exhausted")),
]
# The narrowest explanation of a run comes first.
UPDATES = [
    Suspect(mistakes.NO_REOPENING, lambda rules: rules._replace(on_closed="ignore")),
    Suspect(
        mistakes.IGNORES_CHEAPER_ROUTE,
        lambda r: r._replace(on_waiting="ignore", on_closed="ignore"),
    ),
    Suspect(mistakes.IGNORES_CHEAPER_ROUTE, lambda rules: rules._replace(on_waiting="ignore")),
    Suspect(
        mistakes.OVERWRITES_BETTER_ROUTE,
        lambda r: r._replace(on_waiting="overwrite", on_closed="ignore"),
    ),
    Suspect(mistakes.OVERWRITES_BETTER_ROUTE, lambda rules: rules._replace(on_waiting="overwrite")),
    Suspect(mistakes.OVERWRITES_BETTER_ROUTE, lambda rules: rules._replace(on_waiting="replace")),
    Suspect(
        mistakes.OVERWRITES_BETTER_ROUTE,
        lambda r: r._replace(on_waiting="replace", on_closed="ignore"),
    ),
    Suspect(
        mistakes.PRIORITY_NOT_REORDERED, lambda rules: rules._replace(on_waiting="update_late")
    ),
    Suspect(
        mistakes.PRIORITY_NOT_REORDERED,
        lambda r: r._replace(on_waiting="update_late", on_closed="ignore"),
    ),
]


def orders(strategy: Strategy) -> list[Suspect]:
    return _ORDERS[strategy.search.function]
