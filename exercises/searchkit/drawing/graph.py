"""A small graph with its costs, its estimates, the student's path and a best path."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.checking import Figure, number, svg, translator
from searchkit.drawing import marks
from searchkit.drawing.geometry import Curve, pair, polyline, unit
from searchkit.drawing.layout import START_ARROW, Wire, lay_out

_ = translator(__file__)

_NAME_SIZE = 15
_ESTIMATE_SIZE = svg.FONT_SIZE
_COST_SIZE = 13
_DOTTED = "2 4"


class _Edge(NamedTuple):
    source: str
    target: str
    cost: float | None


def draw_graph(
    edges: Iterable[tuple[str, str, float | None]],
    caption: str,
    *,
    start: str | None = None,
    goals: Iterable[str] = (),
    states: Iterable[str] = (),
    h: Mapping[str, float] | None = None,
    path: Sequence[str] = (),
    best: Sequence[str] = (),
    marked: Iterable[str] = (),
    two_way: bool = False,
) -> Figure:
    """Draw up to about twelve states. A step of `path` that is no edge is drawn dotted."""
    real = _distinct(edges, two_way)
    goals, marked = sorted(goals), set(marked)
    others = {*states, *goals, *(state for edge in real for state in edge[:2])} - {start}
    names = ([] if start is None else [start]) + sorted(others)
    if not names:
        return svg.figure([], caption, width=40, height=20)
    invented = [
        _Edge(*step, None)
        for step in dict.fromkeys(pairwise(path))
        if step[0] in names and step[1] in names and not _followed(real, step, two_way)
    ]
    drawn = real + invented
    texts = [(svg.label(str(name), 14), _estimate(h, name)) for name in names]
    radius = max(_radius(*text) for text in texts)
    costs = ["" if edge.cost is None else number(edge.cost, 2) for edge in drawn]
    wires = tuple(
        Wire(names.index(edge.source), names.index(edge.target), svg.text_width(cost, _COST_SIZE))
        for edge, cost in zip(drawn, costs)
    )
    layout = lay_out(len(names), wires, radius, names.index(goals[0]) if goals else None)
    bounds = layout.bounds

    taken, optimal = _followed(drawn, path, two_way), _followed(real, best, two_way)
    parts = [
        marks.line(layout.curves[index].path(), svg.PALE_BLUE, 10) for index in sorted(optimal)
    ]
    parts += [
        _edge(curve, index in taken, index >= len(real), arrow=not two_way)
        for index, curve in enumerate(layout.curves)
    ]
    if start is not None:
        rim = layout.nodes[0] + layout.entrance * radius
        parts.append(_start_arrow(rim + layout.entrance * START_ARROW, rim))
    for name, text, centre in zip(names, texts, layout.nodes):
        parts.append(_node(name, *text, centre, radius, name in goals))
        if name in marked:
            parts.append(marks.ring(centre, radius + 4.5))
    labels = [marks.label(c, spot) for c, spot in zip(costs, layout.labels) if spot is not None]
    parts.append(svg.element("g", *labels, font_size=_COST_SIZE))

    legend = [
        (start is not None, svg.Key(_start_arrow(-9, 9), _("Start"))),
        (goals, svg.Key(svg.join(_outline(0, 7.5, goal=True)), _("Goal"))),
        (taken, marks.path_key()),
        (optimal, marks.best_key()),
        (
            invented,
            svg.Key(marks.line(marks.SAMPLE_LINE, svg.ORANGE, 2.6, _DOTTED), _("No such edge")),
        ),
        (marked.intersection(names), marks.marked_key()),
    ]
    return svg.figure(
        [svg.element("g", *parts, transform=f"translate({pair(-bounds.corners[0])})")],
        caption,
        width=bounds.right - bounds.left,
        height=bounds.bottom - bounds.top,
        legend=[key for shown, key in legend if shown],
        legend_width=svg.PHONE_WIDTH,
    )


def _distinct(edges: Iterable[tuple[str, str, float | None]], two_way: bool) -> list[_Edge]:
    """In a fixed order, and with a two-way road given in both directions kept once."""
    found = {
        _Edge(*((target, source) if two_way and target < source else (source, target)), cost)
        for source, target, cost in edges
    }
    return sorted(found, key=lambda e: (e.source, e.target, math.inf if e.cost is None else e.cost))


def _followed(edges: list[_Edge], path: Sequence[str], two_way: bool) -> set[int]:
    """The indexes of the edges along a path: the cheapest, where several are parallel."""
    cheapest: dict[tuple[str, str], int] = {}
    for index, (source, target, _cost) in enumerate(edges):
        cheapest.setdefault((source, target), index)
        if two_way:
            cheapest.setdefault((target, source), index)
    return {cheapest[step] for step in pairwise(path) if step in cheapest}


def _estimate(h: Mapping[str, float] | None, state: str) -> str:
    return f"h={number(h[state], 2)}" if h and state in h else ""


def _radius(name: str, estimate: str) -> int:
    """Room for both lines of text inside a goal's inner ring."""
    name_corner = complex(svg.text_width(name, _NAME_SIZE) / 2, 12 if estimate else 7)
    estimate_corner = complex(svg.text_width(estimate, _ESTIMATE_SIZE) / 2, 13 if estimate else 0)
    return math.ceil(max(13, abs(name_corner), abs(estimate_corner)) + 5)


def _edge(curve: Curve, taken: bool, invented: bool, arrow: bool) -> svg.Svg:
    colour, width = (svg.ORANGE, 2.6) if taken else (svg.MUTED, 1.3)
    head = svg.Svg()
    if arrow:
        heading = curve.heading(0.96)
        head = _arrowhead(curve.end, heading, colour, 11 if taken else 9)
        # The line stops inside the head, or it would blunt the tip.
        curve = curve._replace(end=curve.end - heading * 6)
    return svg.join([marks.line(curve.path(), colour, width, _DOTTED if invented else None), head])


def _arrowhead(tip: complex, heading: complex, colour: str, size: float) -> svg.Svg:
    corners = (tip, tip - heading * size * (1 + 0.42j), tip - heading * size * (1 - 0.42j))
    return svg.element("path", d=polyline(corners) + "z", fill=colour)


def _start_arrow(tail: complex, tip: complex) -> svg.Svg:
    heading = unit(tip - tail)
    shaft = marks.line(polyline((tail, tip - heading * 6)), svg.INK, 2)
    return svg.join([marks.circle(tail, 3), shaft, _arrowhead(tip, heading, svg.INK, 9)])


def _outline(centre: complex, radius: float, goal: bool) -> list[svg.Svg]:
    outer = marks.circle(centre, radius, fill=svg.PAPER, stroke=svg.INK, stroke_width=1.5)
    return (
        [outer, marks.circle(centre, radius - 3.5, fill="none", stroke=svg.INK)]
        if goal
        else [outer]
    )


def _node(
    key: str, name: str, estimate: str, centre: complex, radius: float, goal: bool
) -> svg.Svg:
    parts = _outline(centre, radius, goal)
    raised = centre - 6j if estimate else centre
    parts.append(marks.label(name, raised, font_size=_NAME_SIZE, font_weight="bold"))
    if estimate:
        parts.append(marks.label(estimate, centre + 9j, font_size=_ESTIMATE_SIZE))
    return svg.element("g", *parts, data_key=str(key))
