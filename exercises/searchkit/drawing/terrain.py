"""A grid of costs, with the cells that a search expanded and the path that it found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from grader.checking import Figure, number, svg, translator
from searchkit.drawing import marks
from searchkit.drawing.geometry import polyline

_ = translator(__file__)

Cell = tuple[int, int]

_SIDE = 250
_LARGEST_CELL = 40
_SMALLEST_NUMBERED_CELL = 28


def draw_terrain(
    grid: Sequence[Sequence[float | None]],
    caption: str,
    *,
    expanded: Iterable[Cell] = (),
    path: Sequence[Cell] = (),
    best: Sequence[Cell] = (),
    marked: Iterable[Cell] = (),
    start: Cell | None = None,
    goal: Cell | None = None,
    keys: Mapping[Cell, str] | None = None,
    numbered: bool = True,
) -> Figure:
    """Draw rows of cell costs, None for a wall. Cells outside the grid are left out.

    `keys` names the cells that a replay may colour. Unless `numbered`, only shades give costs.
    """
    costs = {(r, c): cost for r, row in enumerate(grid) for c, cost in enumerate(row)}
    rows, columns = len(grid), max(map(len, grid), default=0)
    size = max(6, min(_LARGEST_CELL, _SIDE // max(rows, columns, 1)))

    def centres(cells: Iterable[Cell | None]) -> list[complex]:
        return [complex(c[1] + 0.5, c[0] + 0.5) * size for c in cells if c and tuple(c) in costs]

    ground, legend = _ground(costs)
    parts = [svg.element("g", *ground, transform=f"translate(0 {size / 2})scale({size})")]
    for cell, key in (keys or {}).items():
        spot = marks.circle(centres([cell])[0], size * 0.32, fill="none")
        parts.append(svg.element("g", spot, data_key=key))
    if numbered and size >= _SMALLEST_NUMBERED_CELL:
        parts.append(_numbers(costs, size))
    if visited := costs.keys() & map(tuple, expanded):
        parts.append(_dots(visited, size))
        legend.append(svg.Key(marks.circle(0, 2, fill=svg.INK), _("Expanded")))
    if route := centres(path):
        parts.append(marks.line(_route(route), svg.PAPER, size / 16 + 4.5))
        parts.append(marks.line(_route(route), svg.ORANGE, size / 16 + 2.5))
        legend.append(marks.path_key())
    if route := centres(best):
        parts.append(marks.line(_route(route), svg.BLUE, size / 40 + 1.7, "5 3"))
        legend.append(
            svg.Key(marks.line(marks.SAMPLE_LINE, svg.BLUE, 2.2, "5 3"), _("A best path"))
        )
    for centre in centres([start]):
        parts.append(_start(centre, size / 6 + 3))
        legend.append(svg.Key(_start(0, 5), _("Start")))
    for centre in centres([goal]):
        parts.append(_goal(centre, size / 6 + 3.5))
        legend.append(svg.Key(_goal(0, 6), _("Goal")))
    if rings := centres(sorted(marked)):
        parts += [marks.ring(centre, max(8, size * 0.45)) for centre in rings]
        legend.append(marks.marked_key())
    parts.append(
        svg.element("rect", width=columns * size, height=rows * size, fill="none", stroke=svg.RULE)
    )
    return svg.figure(parts, caption, width=columns * size, height=rows * size, legend=legend)


def _ground(costs: dict[Cell, float | None]) -> tuple[list[svg.Svg], list[svg.Key]]:
    """One stroke for each shade, in units of a cell. Dearer ground is a stronger shade."""
    levels = sorted({cost for cost in costs.values() if cost is not None})
    bands: dict[str, list[float | None]] = {}
    for rank, cost in enumerate(levels):
        shade = svg.SHADES[min(rank, rank * len(svg.SHADES) // len(levels))]
        bands.setdefault(shade, []).append(cost)
    names = {
        shade: _(
            "Cost {cost}",
            cost="–".join(number(c or 0, 2) for c in dict.fromkeys((band[0], band[-1]))),
        )
        for shade, band in bands.items()
    }
    if None in costs.values():
        bands[svg.MUTED], names[svg.MUTED] = [None], _("Wall")
    strokes, legend = [], []
    for shade, band in bands.items():
        runs = _runs(cell for cell, cost in costs.items() if cost in band)
        outline = "".join(f"M{column} {row}h{length}" for row, column, length in runs)
        strokes.append(svg.element("path", d=outline, stroke=shade, shape_rendering="crispEdges"))
        swatch = svg.element("rect", x=-4, y=-6, width=12, height=12, fill=shade, stroke=svg.RULE)
        legend.append(svg.Key(swatch, names[shade]))
    return strokes, legend


def _runs(cells: Iterable[Cell]) -> Iterator[tuple[int, int, int]]:
    """(row, first column, length) of each unbroken stretch of cells."""
    ordered = enumerate(sorted(cells))
    for _key, group in groupby(ordered, lambda item: (item[1][0], item[1][1] - item[0])):
        run = [cell for _index, cell in group]
        yield *run[0], len(run)


def _dots(cells: Iterable[Cell], size: int) -> svg.Svg:
    """A dot in each cell, as round dashes of no length: a few bytes for a whole run."""
    return svg.element(
        "path",
        d="".join(f"M{column} {row}h{length - 1}.1" for row, column, length in _runs(cells)),
        transform=f"scale({size})translate(.5 .5)",
        stroke=svg.INK,
        stroke_width=0.3 if size < _SMALLEST_NUMBERED_CELL else 0.2,
        stroke_linecap="round",
        stroke_dasharray="0 1",
    )


def _numbers(costs: dict[Cell, float | None], size: int) -> svg.Svg:
    numbers = [
        svg.element("text", number(cost, 1), x=column * size + 2, y=row * size + 11)
        for (row, column), cost in costs.items()
        if cost is not None
    ]
    return svg.element("g", *numbers, text_anchor="start")


def _route(points: list[complex]) -> str:
    """The line through the points, without those in the middle of a straight stretch."""
    turns = [b for a, b, c in zip(points, points[1:], points[2:]) if b - a != c - b]
    return polyline([points[0], *turns, points[-1]])


def _start(centre: complex, radius: float) -> svg.Svg:
    corners = [centre + radius * corner for corner in (1.1, -0.8 + 1j, -0.8 - 1j)]
    return svg.element("path", d=polyline(corners) + "z", fill=svg.INK, stroke=svg.PAPER)


def _goal(centre: complex, radius: float) -> svg.Svg:
    outer = marks.circle(centre, radius, fill=svg.PAPER, stroke=svg.INK, stroke_width=1.5)
    return svg.join([outer, marks.circle(centre, radius / 2)])
