"""What RBFS and SMA* share: they search the tree of routes, so their graphs are trees or small."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.checking import translator
from searchkit.paths import Flaw, Run, accident, arrows, mistakes
from searchkit.thrifty.judging import TOLERANCE, Case, Path
from searchlab import Graph
from searchlab.graph import Edge

_ = translator(__file__)
# Forgetting means expanding again. On these graphs, right styles need a few hundred at most.
BUDGET = 3000


@dataclass(frozen=True)
class RouteCase(Case):
    problem: Graph

    def mishap(self, run: Run) -> Flaw | None:
        """Here a state is meant to come back, so repeats do not point to a missing table."""
        flaw = accident(run)
        if flaw and flaw.mistake is mistakes.NO_DUPLICATE_CHECK:
            return replace(flaw, mistake=None)
        return flaw


def is_tree(graph: Graph) -> bool:
    """Whether one route at most leads to each state that is not a goal."""
    entries = Counter(child for state in graph.states for child, _cost in graph.successors(state))
    entries[graph.start] += 1
    return all(count == 1 or graph.is_goal(state) for state, count in entries.items())


def cheapest_route(graph: Graph, most_states: float = math.inf) -> Path | None:
    """Found by trying every route."""

    def completions(path: Path) -> Iterator[Path]:
        if graph.is_goal(path[-1]):
            yield path
        elif len(path) < most_states:
            for child, _cost in graph.successors(path[-1]):
                if child not in path:
                    yield from completions([*path, child])

    return min(completions([graph.start]), key=graph.cost, default=None)


def falls_short(graph: Graph, path: Path | None, best: Path | None) -> Flaw | None:
    if best is None or (path and graph.cost(path) <= graph.cost(best) + TOLERANCE):
        return None
    available = _(
        "It could have returned {path}, which costs {cost}.",
        path=arrows(best),
        cost=graph.cost(best),
    )
    if path is None:
        return Flaw(_("Your function returned None, but a path is within its reach."), available)
    return Flaw(_("Your path is not the cheapest one within reach."), available)


def spider(legs: int, length: int) -> Graph:
    """Corridors from S whose costs interleave, so the best state is on another leg at each step.

    The first leg leads to G, by a path of `length` + 2 states. The others are dead ends.
    """
    edges: list[Edge] = []
    for leg, letter in enumerate("ABCDEF"[:legs]):
        edges.append(("S", f"{letter}1", leg + 1))
        edges += [(f"{letter}{n}", f"{letter}{n + 1}", legs) for n in range(1, length)]
    return Graph([*edges, (f"A{length}", "G", legs)], "S", "G")
