"""Place a graph's nodes so that distances on the page follow distances in the graph."""

from __future__ import annotations

import cmath
import math
import random
from itertools import combinations

from searchkit.drawing.geometry import distance_to_segment, segments_cross, unit

Link = tuple[int, int]

_ATTEMPTS = 4
_SWEEPS = 26
_STRAIGHT_HOPS = 4


def place(count: int, links: list[Link], goal: int | None) -> list[complex]:
    """Positions about one unit apart, with node 0 on the left and the goal on the right."""
    if count <= 2:
        return [complex(node) for node in range(count)]
    if len(links) > 2.5 * count:
        return on_a_circle(count)
    hops = _hops(count, links)
    rng = random.Random(0)
    tried = []
    for attempt in range(_ATTEMPTS):
        seeds = [complex(x, rng.uniform(-1, 1)) for x in hops[0]] if attempt else _layered(hops[0])
        points = _relax(seeds, hops)
        tried.append((_clutter(points, links), points))
        if tried[-1][0] == 0:
            break
    return _turn(min(tried, key=lambda attempt: attempt[0])[1], goal)


def on_a_circle(count: int) -> list[complex]:
    """The layout in which no straight edge meets a third node, however dense the graph."""
    radius = 0.5 / math.sin(math.pi / max(count, 2))
    return [-cmath.rect(radius, math.tau * node / count) for node in range(count)]


def _layered(depths: list[float]) -> list[complex]:
    """A symmetrical first guess, which keeps a short chain straight and bends a long one."""
    layers = sorted(set(depths))
    bend = 0.15 if len(layers) > _STRAIGHT_HOPS + 1 else 0
    points = []
    for node, depth in enumerate(depths):
        x = layers.index(depth) - (len(layers) - 1) / 2
        y = depths[:node].count(depth) - (depths.count(depth) - 1) / 2
        points.append(complex(x, y + bend * x * x))
    return points


def _hops(count: int, links: list[Link]) -> list[list[float]]:
    neighbours: list[list[int]] = [[] for _node in range(count)]
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    reached = []
    for source in range(count):
        depth, queue = {source: 0}, [source]
        for node in queue:
            for other in neighbours[node]:
                if other not in depth:
                    depth[other] = depth[node] + 1
                    queue.append(other)
        reached.append(depth)
    apart = 1 + max(max(depth.values()) for depth in reached) / 2
    # Far pairs are drawn nearer than they are, which curls a long chain to fit the page.
    return [
        [
            min(far := depth.get(node, apart), _STRAIGHT_HOPS + (far - _STRAIGHT_HOPS) / 8)
            for node in range(count)
        ]
        for depth in reached
    ]


def _relax(points: list[complex], hops: list[list[float]]) -> list[complex]:
    """Stress minimisation: move each pair towards its distance, in ever smaller steps."""
    pairs = [(a, b, hops[a][b]) for a, b in combinations(range(len(points)), 2)]
    random.Random(0).shuffle(pairs)
    for sweep in range(_SWEEPS):
        rate = 3 * 0.84**sweep
        for a, b, wanted in pairs if sweep % 2 else reversed(pairs):
            gap = points[a] - points[b] or 0.01j
            share = rate / (wanted * wanted)
            move = gap * ((1 - wanted / abs(gap)) * (share / 2 if share < 1 else 0.5))
            points[a] -= move
            points[b] += move
    return points


def _clutter(points: list[complex], links: list[Link]) -> int:
    crossings = sum(
        segments_cross(points[a], points[b], points[c], points[d])
        for (a, b), (c, d) in combinations(links, 2)
        if a != c and a != d and b != c and b != d
    )
    grazes = sum(
        distance_to_segment(point, points[a], points[b]) < 0.3
        for a, b in links
        for node, point in enumerate(points)
        if node != a and node != b
    )
    return crossings + 2 * grazes


def _turn(points: list[complex], goal: int | None) -> list[complex]:
    """Level the line from start to goal, or else the long axis if that leaves a tall drawing."""
    centre = sum(points) / len(points)
    turned = [point - centre for point in points]
    axis = unit(turned[goal] - turned[0]) if goal else 1
    spread = sum((point / axis) ** 2 for point in turned)
    if not goal or spread.real < -0.25 * sum(abs(point) ** 2 for point in turned):
        axis *= unit(cmath.sqrt(spread))
    turned = [point / axis for point in turned]
    if turned[0].real > turned[goal or -1].real:
        turned = [-point for point in turned]
    return [point.conjugate() for point in turned] if turned[1].imag > 0 else turned
