"""Describes a problem as plain data, from which the handout's `selfcheck` has it drawn."""

from __future__ import annotations

from importlib import import_module
from math import isqrt
from typing import Any

from searchlab.graph import Graph
from searchlab.local.problems import Queens
from searchlab.puzzle import Puzzle
from searchlab.terrain import Terrain

Sketch = dict[str, Any]

MOST_STATES, MOST_EDGES = 20, 50
_LONGEST_TERRAIN = 60
_WIDEST_PUZZLE = 7
_MOST_QUEENS = 24


def picture(problem: object) -> str | None:
    """The problem's drawing as HTML, or None, on which a notebook shows its repr."""
    try:
        if sketch := sketch_of(problem):
            html: str | None = import_module("selfcheck.drawing").picture(
                "searchkit.sketches", sketch
            )
            return html
    except Exception:  # Outside a handout nothing can draw, and a problem may hold anything.
        return None
    return None


def sketch_of(problem: object) -> Sketch | None:
    """None for a problem that is too large to draw, or of a kind that has no drawing."""
    if isinstance(problem, Graph):
        return _graph(problem)
    if isinstance(problem, Terrain):
        if max([len(problem.grid), *map(len, problem.grid)]) > _LONGEST_TERRAIN:
            return None
        grid = [[float(cost) if cost else None for cost in row] for row in problem.grid]
        ends = {"start": [*map(int, problem.start)], "goal": [*map(int, problem.goal)]}
        return {"kind": "terrain", "grid": grid, **ends}
    if isinstance(problem, Puzzle):
        width = isqrt(len(problem.start))
        if width > _WIDEST_PUZZLE or width**2 != len(problem.start):
            return None
        boards = {"start": [*map(int, problem.start)], "goal": [*map(int, problem.goal)]}
        return {"kind": "puzzle", **boards}
    if isinstance(problem, Queens) and 0 < problem.size <= _MOST_QUEENS:
        return {"kind": "queens", "size": int(problem.size)}
    return None


def _graph(graph: Graph) -> Sketch | None:
    if len(graph.states) > MOST_STATES or len(graph.edges) > MOST_EDGES:
        return None
    h = {str(state): float(graph.h(state)) for state in graph.states}
    if len(h) < len(graph.states):  # 1 and "1" would be drawn as one state.
        return None
    return {
        "kind": "graph",
        "edges": [[str(source), str(target), float(cost)] for source, target, cost in graph.edges],
        "start": str(graph.start),
        "goals": sorted(map(str, graph.goals)),
        "h": h if any(h.values()) else None,
        "two_way": bool(graph.two_way),
    }
