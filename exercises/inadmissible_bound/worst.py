"""The dearest path that weighted A* can return, as its ties are settled one way or another."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from searchkit.maps import TERRAIN
from searchlab import Graph
from searchlab.problem import State
from searchvault.weighted import TieBreak, WeightedRun, priority, weighted_run

_RANDOM_RUNS = 20
# The statement's rules: the smaller cell, the oldest or the newest, alone or after the smaller g.
USUAL_TIE_BREAKS: list[TieBreak] = [
    lambda cell, _g, _age: cell,
    lambda _cell, _g, age: age,
    lambda _cell, _g, age: -age,
    lambda cell, g, _age: (g, cell),
    lambda _cell, g, age: (g, age),
    lambda _cell, g, age: (g, -age),
]


@lru_cache(maxsize=256)
def usual_worst(weight: float) -> WeightedRun:
    """The terrain's dearest run under the statement's tie rules. `weight` is k·w."""
    runs = (
        weighted_run(TERRAIN, weight, tie_break, reopen)
        for reopen in (False, True)
        for tie_break in USUAL_TIE_BREAKS
    )
    return max(runs, key=lambda run: run.cost)


@lru_cache(maxsize=256)
def unusual_worst(weight: float) -> WeightedRun:
    """The terrain's dearest run under a sample of other tie rules. There are too many to try."""
    draw = Random(0).random
    tie_breaks: list[TieBreak] = [
        lambda cell, _g, _age: (-cell[0], -cell[1]),
        lambda _cell, g, age: (-g, age),
        *[lambda _cell, _g, _age: draw()] * _RANDOM_RUNS,
    ]
    runs = (weighted_run(TERRAIN, weight, tie_break) for tie_break in tie_breaks)
    return max(runs, key=lambda run: run.cost)


def worst_path(graph: Graph, w: float, reopen: bool = True) -> list[State]:
    """The dearest path returned under any way of settling ties. The graph must have a path."""
    seen: set[object] = set()

    def endings(
        routes: dict[State, tuple[float, tuple[State, ...]]], waiting: frozenset[State]
    ) -> Iterator[tuple[float, tuple[State, ...]]]:
        situation = waiting, frozenset((state, g) for state, (g, _path) in routes.items())
        if situation in seen:
            return
        seen.add(situation)
        f = {state: priority(routes[state][0], w, graph.h(state)) for state in sorted(waiting)}
        for state in [state for state in f if f[state] == min(f.values())]:
            g, path = routes[state]
            if graph.is_goal(state):
                yield g, path
                continue
            better = {
                child: (g + cost, (*path, child))
                for child, cost in graph.successors(state)
                if child not in routes
                or (g + cost < routes[child][0] and (reopen or child in waiting))
            }
            yield from endings(routes | better, waiting - {state} | frozenset(better))

    return list(max(endings({graph.start: (0, (graph.start,))}, frozenset([graph.start])))[1])
