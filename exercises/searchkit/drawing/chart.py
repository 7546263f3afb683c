"""Lines, steps, points and bars on shared axes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from grader.checking import Figure, svg
from searchkit.drawing import marks
from searchkit.drawing.axes import Axes, Scale, plottable
from searchkit.drawing.geometry import pair, polyline

_COLOURS = (svg.ORANGE, svg.BLUE, svg.GREEN, svg.PURPLE)
# Disc, open square, triangle, cross: each stays visible on top of the one before.
_MARKERS = (
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-4.5-4.5h9v9h-9z",
    "m0-4 4 7h-8z",
    "m-4-4 8 8m0-8-8 8",
)
_DASHES = ("6 4", "2 3", "9 3 2 3")
_MOST_MARKERS_ON_A_LINE = 24


class Series(NamedTuple):
    """Points are (x, y), joined in the order given. A step holds each y until the next x."""

    label: str
    points: Sequence[tuple[float, float]]
    style: Literal["line", "step", "points", "bars", "dashed"] = "line"


def draw_chart(series: Iterable[Series], caption: str, *, x_label: str, y_label: str) -> Figure:
    """Give the student's own series first: it takes the colour of "your path"."""
    shown = [s._replace(points=[p for p in s.points if plottable(*p)]) for s in series]
    bars = [each for each in shown if each.style == "bars"]
    bar_places = sorted({x for each in bars for x, _y in each.points})
    slot = min((b - a for a, b in pairwise(bar_places)), default=1) if bars else 0
    xs = [x for each in shown for x, _y in each.points]
    ys = [y for each in shown for _x, y in each.points] + ([0] if bars else [])
    axes = Axes(Scale.over(xs, margin=slot * 0.6), Scale.over(ys, floor=bool(bars)))
    bar_width = min(44, abs(axes.at(slot, 0) - axes.at(0, 0)) * 0.76 / max(len(bars), 1))

    behind, in_front, legend = [], [], []
    for index, each in enumerate(shown):
        points = [axes.at(x, y) for x, y in each.points]
        rank = sum(other.style == each.style for other in shown[:index])
        if each.style == "bars":
            shift, base = (rank - len(bars) / 2) * bar_width, axes.at(0, 0).imag
            outline = "".join(_bar(point + shift, bar_width, base) for point in points)
            behind.append(_bars(outline, index, rank))
            swatch = _bars(_bar(-4 - 6j, 11, 6), index, rank)
        else:
            marked = each.style == "points" or (
                len(points) <= (1 if each.style == "dashed" else _MOST_MARKERS_ON_A_LINE)
            )
            # Without markers, only dashes tell two lines apart.
            pattern = rank if each.style == "dashed" else rank - 1 if rank and not marked else None
            joined = [] if each.style == "points" else points
            joined = _stairs(joined) if each.style == "step" else joined
            in_front.append(_trace(joined, points if marked else [], index, pattern))
            swatch = _trace([-11, 11] if joined else [], [0] if marked else [], index, pattern)
        if each.label:
            legend.append(svg.Key(swatch, each.label))
    return axes.figure(behind + in_front, caption, x_label, y_label, legend)


def _stairs(points: list[complex]) -> list[complex]:
    treads = [(complex(b.real, a.imag), b) for a, b in pairwise(points)]
    return points[:1] + [point for tread in treads for point in tread]


def _trace(
    joined: list[complex], dotted: list[complex], index: int, pattern: int | None
) -> svg.Svg:
    colour, marker = _COLOURS[index % len(_COLOURS)], _MARKERS[index % len(_MARKERS)]
    parts = []
    if joined:
        dashes = None if pattern is None else _DASHES[pattern % len(_DASHES)]
        parts.append(marks.line(polyline(joined), colour, 2 if index == 0 else 1.6, dashes))
    if dotted:
        outline = "".join(f"M{pair(point)}{marker}" for point in dotted)
        fill = "none" if index % 2 else colour
        parts.append(svg.element("path", d=outline, fill=fill, stroke=colour, stroke_width=1.5))
    return svg.join(parts)


def _bar(corner: complex, width: float, base: float) -> str:
    return f"M{pair(corner)}h{width * 0.9:.2f}V{svg.coordinate(base)}h-{width * 0.9:.2f}z"


def _bars(outline: str, index: int, rank: int) -> svg.Svg:
    """Solid, pale, then empty: bars side by side differ in lightness too."""
    colour = _COLOURS[index % len(_COLOURS)]
    return svg.element(
        "path", d=outline, fill=(colour, svg.PALE_BLUE, svg.PAPER)[rank % 3], stroke=colour
    )
