"""The front and the knee, and the wrong formulas that are taken for them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from grader.checking import Mistake
from searchkit.functions.diagnosing import ANYTHING
from searchvault.functions import AnswerKey, WrongFormula

from . import judge_mistakes as mistakes
from .judge import FRONT, KNEE, Knee, Point

Points = list[Point]


def dominates(a: Point, b: Point) -> bool:
    return a[1] <= b[1] and a[2] <= b[2] and a[1:] != b[1:]


def front(points: Points, beats: Callable[[Point, Point], bool] = dominates) -> Points:
    return [b for b in points if not any(beats(a, b) for a in points if a is not b)]


def scaled(point: Point, over: Sequence[Point]) -> list[float]:
    """Expansions and ratio, each from 0 to 1. A flat axis gives 0."""
    spans = [(min(p[axis] for p in over), max(p[axis] for p in over)) for axis in (1, 2)]
    return [(v - low) / ((high - low) or 1) for v, (low, high) in zip(point[1:], spans)]


def knee(points: Points) -> Point:
    return min(points, key=lambda p: (sum(scaled(p, points)), p[0]))


def _least(score: Callable[[Point, Points], float], points: Points) -> Point:
    return min(sorted(points), key=lambda p: score(p, points))


def _is_flat(points: Points) -> bool:
    return any(len({p[axis] for p in points}) == 1 for axis in (1, 2))


def _knee_over_front(points: Points) -> object:
    return ANYTHING if _is_flat(front(points)) else knee(front(points))


def _unless_flat(formula: Callable[[Points], Point]) -> Callable[[Points], object]:
    return lambda points: ANYTHING if _is_flat(points) else formula(points)


def _wrong_knees() -> list[WrongFormula]:
    scores: list[tuple[Mistake, Callable[[Point, Points], float]]] = [
        (mistakes.AXES_NOT_SCALED, lambda p, _all: p[1] + p[2]),
        (
            mistakes.DIVIDES_BY_LARGEST,
            lambda p, ps: sum(p[a] / max(q[a] for q in ps) for a in (1, 2)),
        ),
        (mistakes.NEAREST_THE_CORNER, lambda p, ps: math.hypot(*scaled(p, ps))),
        (mistakes.WRONG_KNEE_TIE, lambda p, ps: sum(scaled(p, ps)) - p[0] * 1e-9),
    ]
    in_given_order = _unless_flat(lambda ps: min(ps, key=lambda p: sum(scaled(p, ps))))
    return [
        WrongFormula(mistakes.FLAT_AXIS, _unless_flat(knee)),
        WrongFormula(mistakes.SCALES_OVER_FRONT, _knee_over_front),
        WrongFormula(mistakes.WRONG_KNEE_TIE, in_given_order),
        *(WrongFormula(mistake, _unless_flat(partial(_least, score))) for mistake, score in scores),
    ]


def clear_sweeps(rng: Random, size: int) -> list[Points]:
    """Twenty random curves, on which no axis is flat and rounding cannot decide the knee."""
    found: list[Points] = []
    while len(found) < 20:
        weights = rng.sample(range(1, 13), size)
        points: Points = [
            (w, rng.randint(5, 40) * 10, 1 + rng.randint(0, 12) / 16) for w in weights
        ]
        least, second, *_others = sorted(sum(scaled(point, points)) for point in points)
        if second - least > 0.01 and not _is_flat(points):
            found.append(points)
    return found


# Simplest first, since the first that goes wrong is shown.
_FRONT_PROBES: list[Points] = [
    [(1, 90, 1.0), (2, 40, 1.25)],
    [(1, 90, 1.0), (2, 40, 1.0)],
    [(2, 40, 1.25), (3, 40, 1.5)],
    [(1, 90, 1.0), (2, 40, 1.25), (3, 40, 1.25)],
    [(1, 90, 1.0), (2, 60, 1.5), (3, 40, 1.25)],
    [(4, 40, 1.5), (1, 90, 1.0), (3, 70, 1.75), (2, 60, 1.25)],
    [(2, 50, 1.5)],
]
# Sums that tie are exact in binary, so that no way of computing them can round them apart.
_KNEE_PROBES: list[Points] = [
    [(1, 400, 1.0), (2, 100, 1.125), (3, 80, 1.5)],
    [(1, 1000, 1.0), (2, 700, 1.0625), (3, 600, 1.25)],
    [(1, 400, 1.0), (2, 120, 1.0), (3, 80, 1.125), (4, 60, 1.5)],
    [(1, 900, 1.0), (2, 200, 1.0), (3, 110, 1.125), (4, 100, 1.5)],
    [(1, 180, 1.0), (2, 150, 1.0), (3, 130, 1.1875), (4, 100, 1.5)],
    [(1, 192, 1.0), (2, 128, 1.125), (3, 96, 1.25), (4, 64, 1.5)],
    [(4, 64, 1.5), (3, 96, 1.125), (2, 96, 1.125), (1, 192, 1.0)],
    # The counts are so close that the ratios matter even without scaling.
    [(1, 9, 1.0), (3, 8, 2.75), (4, 7, 3.5), (5, 5, 5.0), (6, 6, 2.5)],
]
_FLAT_PROBES: list[Points] = [
    [(1, 90, 1.0), (2, 60, 1.0), (3, 40, 1.0)],
    [(2, 40, 1.5), (3, 40, 1.25)],
    [(2, 40, 1.25), (3, 40, 1.25)],
    [(2, 50, 1.5)],
]


class _KneeOnFront(Knee):
    """The knee as hidden checks draw it, with the front that only they can work out."""

    def front(self, points: Points) -> Points:
        return front(points)


DRAWN_KNEE = _KneeOnFront(**vars(KNEE))
FRONTS = AnswerKey(
    FRONT,
    front,
    [
        WrongFormula(
            mistakes.KEEPS_TIED_LOSERS,
            partial(front, beats=lambda a, b: a[1] < b[1] and a[2] < b[2]),
        ),
        WrongFormula(
            mistakes.DROPS_EQUAL_POINTS,
            partial(front, beats=lambda a, b: a[1] <= b[1] and a[2] <= b[2]),
        ),
        WrongFormula(
            mistakes.DROPS_EQUAL_POINTS,
            partial(front, beats=lambda a, b: dominates(a, b) or (a[1:] == b[1:] and a < b)),
        ),
        WrongFormula(
            mistakes.DOMINANCE_REVERSED, partial(front, beats=lambda a, b: dominates(b, a))
        ),
    ],
    lambda: [(points,) for points in _FRONT_PROBES + clear_sweeps(Random(1), 5)[:6]],
)
KNEES = AnswerKey(
    DRAWN_KNEE,
    knee,
    _wrong_knees(),
    lambda: [(points,) for points in [*_KNEE_PROBES, *_FLAT_PROBES, *clear_sweeps(Random(1), 5)]],
)
