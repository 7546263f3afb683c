"""Plane geometry for the drawings. A point is a complex number, with y downwards."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from grader.checking import svg


def pair(point: complex) -> str:
    return f"{svg.coordinate(point.real)} {svg.coordinate(point.imag)}"


def polyline(points: Iterable[complex]) -> str:
    return "M" + " ".join(map(pair, points))


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def distance_to_segment(point: complex, start: complex, end: complex) -> float:
    if start == end:
        return abs(point - start)
    along = ((point - start) / (end - start)).real
    return abs(
        point - (start if along < 0 else end if along > 1 else start + along * (end - start))
    )


def segments_cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    first, second = (b - a).conjugate(), (d - c).conjugate()
    return ((c - a) * first).imag * ((d - a) * first).imag < 0 and (
        ((a - c) * second).imag * ((b - c) * second).imag < 0
    )


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def about(cls, centre: complex, width: float, height: float) -> Box:
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def around(cls, points: Iterable[complex]) -> Box:
        xs, ys = zip(*((point.real, point.imag) for point in points))
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def corners(self) -> tuple[complex, complex]:
        return complex(self.left, self.top), complex(self.right, self.bottom)

    def overlaps(self, other: Box) -> bool:
        left, top, right, bottom = self
        return left <= other[2] and other[0] <= right and top <= other[3] and other[1] <= bottom

    def distance_to(self, point: complex) -> float:
        left, top, right, bottom = self
        x, y = point.real, point.imag
        return abs(complex(max(left - x, 0, x - right), max(top - y, 0, y - bottom)))

    def touches(self, points: Iterable[complex]) -> bool:
        """Whether the line through these points enters the box."""
        left, top, right, bottom = self
        centre = complex(left + right, top + bottom) / 2
        for start, end in pairwise(points):
            run = end - start
            reach = (abs(run.imag) * (right - left) + abs(run.real) * (bottom - top)) / 2
            in_line = abs(((centre - start) * run.conjugate()).imag) <= reach
            if in_line and self.overlaps(Box.around((start, end))):
                return True
        return False


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    first: complex
    second: complex
    end: complex

    def at(self, t: float) -> complex:
        s = 1 - t
        return s**3 * self.start + 3 * s * t * (s * self.first + t * self.second) + t**3 * self.end

    def heading(self, t: float) -> complex:
        return unit(self.at(t + 0.01) - self.at(t - 0.01))

    def is_straight(self) -> bool:
        return distance_to_segment(self.first, self.start, self.end) < 0.01

    def outline(self) -> list[complex]:
        if self.is_straight():
            return [self.start, self.end]
        return [self.at(step / 8) for step in range(9)]

    def path(self) -> str:
        if self.is_straight():
            return polyline((self.start, self.end))
        return f"M{pair(self.start)}C{pair(self.first)} {pair(self.second)} {pair(self.end)}"
