"""The searches under the statement's conventions, one step at a time."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from searchlab import Graph

# In queue order. BFS and DFS hold no priority, so theirs are all 0.
Frontier = dict[str, float]


@dataclass(frozen=True)
class Rules:
    """How one search orders its frontier.

    A child's priority is built on what it `inherits` from its parent's priority, so that a
    student's wrong number can be carried through the later rows.
    """

    order: Literal["queue", "stack", "priority"] = "priority"
    g_weight: int = 0
    h_weight: int = 0
    inherits: Literal["g", "nothing", "f"] = "g"

    @property
    def shows_priorities(self) -> bool:
        return bool(self.g_weight)

    def start(self, roads: Graph) -> Frontier:
        return {"S": 0 if self.inherits == "f" else self.h_weight * roads.h("S")}

    def next_out(self, frontier: Frontier) -> str | None:
        if self.order == "priority":
            return min(sorted(frontier), key=frontier.__getitem__, default=None)
        return next(iter(frontier), None)

    def offers(self, roads: Graph, town: str, priority: float) -> Frontier:
        """Each neighbour's priority by way of `town`, in alphabetical order."""
        inherited = {"g": priority - self.h_weight * roads.h(town), "nothing": 0, "f": priority}
        return {
            child: inherited[self.inherits] + self.g_weight * cost + self.h_weight * roads.h(child)
            for child, cost in sorted(roads.successors(town))
        }

    def after(self, waiting: Frontier, offers: Frontier, removed: Collection[str]) -> Frontier:
        fresh = {town: priority for town, priority in offers.items() if town not in removed}
        if self.order == "stack":
            return fresh | waiting
        return waiting | {t: p for t, p in fresh.items() if p < waiting.get(t, math.inf)}

    def ends(self, town: str, frontier: Frontier) -> bool:
        return town == "G" or (self.order == "queue" and "G" in frontier)


RULES = {
    "bfs": Rules("queue"),
    "dfs": Rules("stack"),
    "ucs": Rules(g_weight=1),
    "greedy": Rules(h_weight=1, inherits="nothing"),
    "astar": Rules(g_weight=1, h_weight=1),
    "weighted": Rules(g_weight=1, h_weight=2),
}


class Step(NamedTuple):
    """One row of a table: the town removed, and the frontier afterwards."""

    removed: str
    frontier: Frontier


def trace(roads: Graph, rules: Rules) -> list[Step]:
    steps: list[Step] = []
    frontier = rules.start(roads)
    while not (steps and rules.ends(*steps[-1])):
        town = rules.next_out(frontier)
        assert town, "every map has a path"
        waiting = dict(frontier)
        offers = rules.offers(roads, town, waiting.pop(town))
        removed = [step.removed for step in steps]
        frontier = {} if town == "G" else rules.after(waiting, offers, removed)
        steps.append(Step(town, frontier))
    return steps


def route(roads: Graph, rules: Rules, steps: list[Step]) -> list[str]:
    """A town's parent is the last neighbour whose removal put it in its place."""
    routes: dict[str, list[str]] = {"S": ["S"]}
    before: Frontier = {}
    for removed, frontier in steps:
        for town, _cost in roads.successors(removed):
            if town in frontier and (rules.order == "stack" or frontier[town] != before.get(town)):
                routes[town] = [*routes.get(removed, []), town]
        before = frontier
    return routes.get("G", [])


def cut_off(roads: Graph, threshold: float) -> list[float]:
    """Every f that a pass of IDA* cuts. Nothing, if the pass reaches the goal."""

    def leaves(path: str, g: float) -> Iterator[float | None]:
        if (f := g + roads.h(path[-1])) > threshold:
            yield f
        elif path[-1] == "G":
            yield None
        else:
            for town, cost in roads.successors(path[-1]):
                if town not in path:
                    yield from leaves(path + town, g + cost)

    found = list(leaves("S", 0))
    return [] if None in found else [f for f in found if f is not None]


def thresholds(roads: Graph) -> list[float]:
    found = [roads.h("S")]
    while cut := cut_off(roads, found[-1]):
        found.append(min(cut))
    return found
