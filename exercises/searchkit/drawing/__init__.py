"""Drawings for feedback. Each function returns a `grader.result.Figure` of inline SVG."""

from searchkit.drawing.boards import draw_puzzle, draw_queens
from searchkit.drawing.chart import Series, draw_chart
from searchkit.drawing.graph import draw_graph
from searchkit.drawing.pareto import draw_pareto
from searchkit.drawing.terrain import draw_terrain

__all__ = [
    "Series",
    "draw_chart",
    "draw_graph",
    "draw_pareto",
    "draw_puzzle",
    "draw_queens",
    "draw_terrain",
]
