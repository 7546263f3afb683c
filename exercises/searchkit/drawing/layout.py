"""Route a graph's edges around its nodes, and find a free spot for each edge's label."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from grader.checking import svg
from searchkit.drawing.geometry import Box, Curve, distance_to_segment, unit
from searchkit.drawing.placement import on_a_circle, place

LABEL_HEIGHT = 13
START_ARROW = 24

_GAP = 66
_TIGHT_GAP = 46
_RIM = 6  # Room for the ring around a marked node.
_BOW = 26
_LOOP = 44
_CLEARANCE = 5
_ALONG = (0.5, 0.38, 0.62, 0.27, 0.73, 0.17, 0.83, 0.44, 0.56, 0.32, 0.68, 0.22, 0.78)
_DIRECTIONS = [-cmath.rect(1, math.tau * step / 16) for step in range(16)]


class Wire(NamedTuple):
    """An edge between two nodes' indexes. A label width of 0 means no label."""

    source: int
    target: int
    label_width: float


class Layout(NamedTuple):
    nodes: list[complex]
    curves: list[Curve]
    labels: list[complex | None]
    entrance: complex  # The direction, from node 0, of the arrow that marks the start.
    bounds: Box
    collisions: int


@lru_cache(maxsize=128)
def lay_out(count: int, wires: tuple[Wire, ...], radius: float, goal: int | None) -> Layout:
    """A layout in which nothing collides, and which fits a phone if one is found that does."""
    links = sorted({(min(a, b), max(a, b)) for a, b, _label in wires if a != b})
    shapes = [place(count, links, goal), on_a_circle(count)]
    shapes = [points for points in shapes if _nearest(points) >= 0.35]
    widest = max((wire.label_width for wire in wires), default=0)

    def spread(points: list[complex], gap: float) -> list[complex]:
        spacing = 2 * radius + max(gap, widest + 30)
        scale = max(spacing, (2 * radius + gap * 2 / 3) / _nearest(points))
        return [point * scale for point in points]

    # From left to right reads best, so a graph is drawn tighter before it is stood upright.
    level = shapes[0]
    poses = (level, [point * 1j for point in level], _narrowest(level))
    for points, gap in product(poses, (_GAP, _TIGHT_GAP)):
        nodes = spread(points, gap)
        if _width(nodes) + 2 * (radius + _RIM) <= svg.PHONE_WIDTH:
            layout = _attempt(nodes, wires, radius, 1)
            if not layout.collisions and _width(layout.bounds.corners) <= svg.PHONE_WIDTH:
                return layout
    tried = []
    for points in shapes:
        nodes = _narrowest(spread(points, _GAP))
        for zoom in (1, 1.2, 1.45, 1.8, 2.4):
            tried.append(_attempt([point * zoom for point in nodes], wires, radius, zoom))
            if not tried[-1].collisions:
                return tried[-1]
    return min(tried, key=lambda layout: layout.collisions)


def _narrowest(points: list[complex]) -> list[complex]:
    """The points, turned clockwise by up to half a turn to take the least width."""
    turns = (cmath.rect(1, math.pi * step / 12) for step in range(12))
    return min(([point * turn for point in points] for turn in turns), key=_width)


def _nearest(points: list[complex]) -> float:
    return min((abs(a - b) for a, b in combinations(points, 2)), default=1)


def _width(points: Sequence[complex]) -> float:
    return max(point.real for point in points) - min(point.real for point in points)


def _attempt(nodes: list[complex], wires: tuple[Wire, ...], radius: float, zoom: float) -> Layout:
    bundles = defaultdict(list)
    for index, (source, target, _label) in enumerate(wires):
        bundles[min(source, target), max(source, target)].append(index)
    routed: dict[int, Curve] = {}
    collisions = 0
    for (a, b), members in sorted(bundles.items(), key=lambda item: item[0][0] == item[0][1]):
        if a == b:
            for index in members:
                direction = _freest(nodes[a], nodes, list(routed.values()), radius, prefer=-1j)
                routed[index] = _loop(nodes[a], direction, radius)
            curves = [routed[index] for index in members]
            collisions += _grazes(curves, [node for node in nodes if node != nodes[a]], radius)
            continue
        # Between three edges or more, labels need room of their own.
        widest = max(wires[index].label_width for index in members)
        step = _BOW if len(members) < 3 else (_BOW + widest) * zoom
        curves, grazes = _bundle(nodes, a, b, len(members), step, radius)
        collisions += grazes
        for index, curve in zip(members, curves):
            routed[index] = curve if wires[index].source == a else Curve(*reversed(curve))
    curves = [routed[index] for index in range(len(wires))]
    entrance = _freest(nodes[0], nodes, curves, radius, prefer=-1)
    arrow = [nodes[0], nodes[0] + entrance * (radius + START_ARROW)]
    labels, unplaced = _labels(nodes, curves, arrow, wires, radius)
    boxes = [Box.about(node, 2 * (radius + _RIM), 2 * (radius + _RIM)) for node in nodes]
    boxes += [
        Box.about(spot, wire.label_width, LABEL_HEIGHT)
        for spot, wire in zip(labels, wires)
        if spot is not None
    ]
    points = [corner for box in boxes for corner in box.corners]
    points += [point for curve in curves for point in curve.outline()]
    bounds = Box.around([*points, *arrow])
    return Layout(nodes, curves, labels, entrance, bounds, collisions + unplaced)


def _bundle(
    nodes: list[complex], a: int, b: int, size: int, step: float, radius: float
) -> tuple[list[Curve], int]:
    """Edges side by side between two nodes, bowed as little as clears the other nodes."""
    others = [node for index, node in enumerate(nodes) if index not in (a, b)]
    tried = []
    for shift in (0, 14, -14, 28, -28, 46, -46, 68, -68):
        bows = [shift + step * (index - (size - 1) / 2) for index in range(size)]
        curves = [_arc(nodes[a], nodes[b], bow, radius) for bow in bows]
        tried.append((curves, _grazes(curves, others, radius)))
        if not tried[-1][1]:
            break
    return min(tried, key=lambda attempt: attempt[1])


def _grazes(curves: list[Curve], nodes: list[complex], radius: float) -> int:
    return sum(
        distance_to_segment(node, start, end) < radius + 11
        for curve in curves
        for start, end in pairwise(curve.outline())
        for node in nodes
        if abs(node - start) < abs(end - start) + radius + 11
    )


def _arc(source: complex, target: complex, bow: float, radius: float) -> Curve:
    control = (source + target) / 2 + unit(target - source) * 1.6j * bow
    start = source + unit(control - source) * radius
    end = target + unit(control - target) * radius
    return Curve(start, (start + 2 * control) / 3, (end + 2 * control) / 3, end)


def _loop(node: complex, direction: complex, radius: float) -> Curve:
    out, back = direction * cmath.rect(1, -0.45), direction * cmath.rect(1, 0.45)
    reach = radius + _LOOP
    return Curve(node + out * radius, node + out * reach, node + back * reach, node + back * radius)


def _freest(
    node: complex, nodes: list[complex], curves: list[Curve], radius: float, prefer: complex
) -> complex:
    """The direction from `node` that points farthest from whatever is near it."""
    near = [point for curve in curves for point in curve.outline()] + nodes
    taken = [unit(p - node) for p in near if 0 < abs(p - node) < 2 * radius + _LOOP + 16]

    def merit(direction: complex) -> float:
        room = min([1.0, *(abs(direction - other) for other in taken)])
        return room - abs(direction - prefer) / 20

    return max(_DIRECTIONS, key=merit)


def _labels(
    nodes: list[complex],
    curves: list[Curve],
    arrow: list[complex],
    wires: tuple[Wire, ...],
    radius: float,
) -> tuple[list[complex | None], int]:
    lines = [(Box.around(line), line) for line in (*(c.outline() for c in curves), arrow)]
    centre = sum(nodes) / len(nodes)
    boxes: list[Box] = []

    def is_free(spot: complex, width: float, own: int, margin: float) -> bool:
        box = Box.about(spot, width + 2 * margin, LABEL_HEIGHT + 2 * margin)
        tight = Box.about(spot, width + 6, LABEL_HEIGHT + 6)
        return not (
            any(
                box.overlaps(bounds) and (tight if index == own else box).touches(line)
                for index, (bounds, line) in enumerate(lines)
            )
            or any(map(tight.overlaps, boxes))
            or any(
                abs(n - spot) < radius + width + 20 and tight.distance_to(n) < radius + 4
                for n in nodes
            )
        )

    labels: list[complex | None] = []
    unplaced = 0
    for index, (curve, (_source, _target, width)) in enumerate(zip(curves, wires)):
        if not width:
            labels.append(None)
            continue
        # A label well away from the other edges leaves no doubt about which is its own.
        free = (
            spot
            for margin in (2 * _CLEARANCE, _CLEARANCE + 1)
            for t in _ALONG
            for spot in _beside(curve, t, width, centre)
            if is_free(spot, width, index, margin)
        )
        found = next(free, None)
        unplaced += found is None
        spot = _beside(curve, 0.5, width, centre)[0] if found is None else found
        labels.append(spot)
        boxes.append(Box.about(spot, width, LABEL_HEIGHT))
    return labels, unplaced


def _beside(curve: Curve, t: float, width: float, centre: complex) -> list[complex]:
    """The two spots where a label just clears the curve, the outer one first."""
    point, normal = curve.at(t), curve.heading(t) * 1j
    offset = (abs(normal.real) * width + abs(normal.imag) * LABEL_HEIGHT) / 2 + _CLEARANCE
    inside = centre + 1j if curve.is_straight() else (curve.start + curve.end) / 2
    spots = [point + normal * offset, point - normal * offset]
    return sorted(spots, key=lambda spot: -abs(spot - inside))
