"""A sweep of weights: work against cost, with the Pareto front and its knee."""

from __future__ import annotations

from collections.abc import Iterable

from grader.checking import Figure, number, svg, translator
from searchkit.drawing import marks
from searchkit.drawing.axes import BOTTOM, TOP, WIDTH, Axes, Scale, plottable
from searchkit.drawing.geometry import Box, pair, polyline

_ = translator(__file__)

Point = tuple[float, float, float]

_LABEL_SIZE = svg.FONT_SIZE
_SIDES = (-1j, 1, 1 - 1j, 1 + 1j, 1j, -1, -1 - 1j, -1 + 1j)


def draw_pareto(
    points: Iterable[Point],
    caption: str,
    *,
    front: Iterable[Point | float] = (),
    knee: Point | float | None = None,
    chosen: Point | float | None = None,
) -> Figure:
    """Points are (w, expansions, cost ratio). The rest name points, whole or by their w."""
    sweep = sorted((w, work, ratio) for w, work, ratio in points if plottable(work, ratio))
    works, ratios = [point[1] for point in sweep], [point[2] for point in sweep]
    room_for_labels = (max(ratios, default=0) - min(ratios, default=0)) / 8
    axes = Axes(Scale.over(works), Scale.over(ratios, margin=room_for_labels))
    spots = {w: axes.at(work, ratio) for w, work, ratio in sweep}
    on_front = {spots[w] for w in map(_weight, front) if w in spots}
    frontier = sorted(on_front, key=lambda spot: (spot.real, spot.imag))
    others = [spot for spot in dict.fromkeys(spots.values()) if spot not in on_front]

    parts, legend = [_open_dot(spot) for spot in others], []
    if frontier:
        parts.insert(0, marks.line(polyline(frontier), svg.BLUE, 1.6))
        parts += [marks.circle(spot, 4, fill=svg.BLUE) for spot in frontier]
        legend.append(svg.Key(marks.circle(0, 4, fill=svg.BLUE), _("Pareto front")))
    if others:
        legend.append(svg.Key(_open_dot(0), _("Dominated") if frontier else _("One weight w")))
    singled_out = []
    if knee is not None and (w := _weight(knee)) in spots:
        singled_out.append(spots[w])
        parts.append(_diamond(spots[w], 10))
        legend.append(svg.Key(_diamond(0, 7), _("Knee")))
    if chosen is not None and (w := _weight(chosen)) in spots:
        singled_out.append(spots[w])
        parts.append(marks.ring(spots[w], 11))
        legend.append(svg.Key(marks.ring(0, 6.5), _("Your choice")))
    parts.append(_labels(spots, singled_out, frontier, axes))
    return axes.figure(parts, caption, _("Expansions"), _("Cost ÷ optimum"), legend)


def _weight(point: Point | float) -> float:
    return point if isinstance(point, int | float) else point[0]


def _open_dot(centre: complex) -> svg.Svg:
    return marks.circle(centre, 3.5, fill=svg.PAPER, stroke=svg.MUTED, stroke_width=1.4)


def _diamond(centre: complex, size: int) -> svg.Svg:
    outline = f"M{pair(centre - size)}l{size}-{size} {size} {size}-{size} {size}z"
    return marks.line(outline, svg.GREEN, 2)


def _labels(
    spots: dict[float, complex], first: list[complex], frontier: list[complex], axes: Axes
) -> svg.Svg:
    """Name each point's weights where there is room, beginning with those singled out."""
    reach = {spot: 11 if spot in first else 4 for spot in (*first, *frontier, *spots.values())}
    taken = [Box.about(spot, 2 * size, 2 * size) for spot, size in reach.items()]
    labels = []
    for spot, size in reach.items():
        weights = [number(w, 2) for w, other in spots.items() if other == spot]
        text = "w=" + "–".join(dict.fromkeys((weights[0], weights[-1])))
        width = svg.text_width(text, _LABEL_SIZE)
        for side in _SIDES:
            centre = spot + complex(side.real * (width / 2 + size + 2), side.imag * (size + 8))
            box = Box.about(centre, width, _LABEL_SIZE + 1)
            inside = axes.left < box.left < WIDTH - width and TOP - 8 < box.top < BOTTOM - 13
            if inside and not any(map(box.overlaps, taken)) and not box.touches(frontier):
                taken.append(box)
                labels.append(marks.label(text, centre))
                break
    return svg.element("g", *labels, font_size=_LABEL_SIZE)
