"""Draws a problem from its sketch, which `searchlab` makes in a student's notebook."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grader.checking import Figure, translator
from searchkit.drawing import draw_graph, draw_puzzle, draw_queens, draw_terrain
from searchlab.sketches import Sketch

_ = translator(__file__)


def figures(sketch: Sketch) -> list[Figure]:
    """What a cell shows when it ends with this problem."""
    match sketch["kind"]:
        case "graph":
            return [graph(sketch, _("The graph, with the cost of each edge."))]
        case "terrain":
            return [terrain(sketch, _("The terrain. A move pays for the cell that it enters."))]
        case "puzzle":
            start, goal = sketch["start"], sketch["goal"]
            return [draw_puzzle(start, _("The start.")), draw_puzzle(goal, _("The goal."))]
    caption = _("The empty board. A state gives the row of the queen in each column.")
    return [draw_queens([], caption, size=sketch["size"])]


def graph(sketch: Sketch, caption: str, path: Sequence[str] = ()) -> Figure:
    return draw_graph(
        [(source, target, cost) for source, target, cost in sketch["edges"]],
        caption,
        start=sketch["start"],
        goals=sketch["goals"],
        h=sketch["h"],
        path=path,
        two_way=sketch["two_way"],
    )


def terrain(sketch: Sketch, caption: str, **cells: Sequence[Any]) -> Figure:
    """`cells` are those of `draw_terrain`. Whatever is not a pair of numbers is left out."""
    pairs = {
        name: [(cell[0], cell[1]) for cell in each if cell and len(cell) == 2]
        for name, each in cells.items()
    }
    return draw_terrain(
        sketch["grid"],
        caption,
        expanded=pairs.get("expanded", ()),
        path=pairs.get("path", ()),
        marked=pairs.get("marked", ()),
        start=tuple(sketch["start"]),
        goal=tuple(sketch["goal"]),
    )
