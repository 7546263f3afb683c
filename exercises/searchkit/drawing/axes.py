"""The frame of a plot: round ticks, grid lines, titles, and where a value falls on the page."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grader.checking import Figure, number, svg
from searchkit.drawing import marks

WIDTH, HEIGHT = svg.PHONE_WIDTH, 240
TOP, RIGHT, BOTTOM = 26, WIDTH - 8, HEIGHT - 38

_LARGEST = 1e300


def plottable(*values: float) -> bool:
    """False for infinities and NaN, which a student's numbers may hold."""
    return all(abs(value) < _LARGEST for value in values)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: dict[float, str]

    @classmethod
    def over(cls, values: Sequence[float], *, margin: float = 0, floor: bool = False) -> Scale:
        """Span the values with room to spare. With `floor`, zero is an end of the scale."""
        low, high = min(values, default=0), max(values, default=1)
        if high - low <= max(abs(high) * 1e-9, 1e-12):
            low, high = low - (abs(low) / 10 or 1), high + (abs(high) / 10 or 1)
        margin = max(margin, (high - low) * 0.06)
        rough = max(high - low, margin) / 6
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        if all(value == int(value) for value in values):
            step = max(step, 1)
        low, high = (0 if floor and low == 0 else low - margin), high + margin
        places = max(1, -math.floor(math.log10(step)))
        multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
        return cls(low, high, {n * step: number(float(n * step), places) for n in multiples})

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


class Axes:
    def __init__(self, x: Scale, y: Scale) -> None:
        self.x, self.y = x, y
        self.left = 8 + max(map(svg.text_width, y.ticks.values()), default=0)

    def at(self, x: float, y: float) -> complex:
        across = self.left + self.x.share(x) * (RIGHT - self.left)
        return complex(across, BOTTOM - self.y.share(y) * (BOTTOM - TOP))

    def figure(
        self,
        parts: Iterable[svg.Svg],
        caption: str,
        x_label: str,
        y_label: str,
        legend: list[svg.Key],
    ) -> Figure:
        titles = [
            marks.label(x_label, complex((self.left + RIGHT) / 2, HEIGHT - 7)),
            marks.label(y_label, 8j, text_anchor="start"),
        ]
        drawn = [*self._frame(), *titles, *parts]
        return svg.figure(drawn, caption, width=WIDTH, height=HEIGHT, legend=legend)

    def _frame(self) -> list[svg.Svg]:
        left = svg.coordinate(self.left)
        heights = [(self.at(self.x.low, y).imag, text) for y, text in self.y.ticks.items()]
        places = [(self.at(x, self.y.low).real, text) for x, text in self.x.ticks.items()]
        needed = sum(svg.text_width(text) + 12 for _x, text in places)
        places = places[:: max(1, math.ceil(needed / (RIGHT - self.left)))]
        grid = "".join(f"M{left} {svg.coordinate(y)}H{RIGHT}" for y, _text in heights)
        notches = "".join(f"M{svg.coordinate(x)} {BOTTOM}v4" for x, _text in places)
        beside = (marks.label(text, complex(self.left - 6, y)) for y, text in heights)
        below = (marks.label(text, complex(x, BOTTOM + 14)) for x, text in places)
        return [
            marks.line(grid, svg.RULE, 1),
            marks.line(f"M{left} {BOTTOM}H{RIGHT}{notches}", svg.MUTED, 1),
            svg.element("g", *beside, fill=svg.MUTED, text_anchor="end"),
            svg.element("g", *below, fill=svg.MUTED),
        ]
