from collections.abc import Callable
from typing import Any

from searchlab import Problem, Watched

Point = tuple[float, float, float]


def sweep_weights(
    search: Callable[..., Any], problem: Problem, h: Callable[[Any], float], weights: list[float]
) -> list[Point]:
    optimum = problem.cost(search(problem, h, 1))
    points: list[Point] = []
    for w in weights:
        watched = Watched(problem)
        path = search(watched, h, w)
        points.append((w, len(watched.expanded), problem.cost(path) / optimum))
    return points


def pareto_front(points: list[Point]) -> list[Point]:
    def dominates(a: Point, b: Point) -> bool:
        return a[1] <= b[1] and a[2] <= b[2] and (a[1] < b[1] or a[2] < b[2])

    return [point for point in points if not any(dominates(other, point) for other in points)]


def scale(values: list[float]) -> list[float]:
    low, high = min(values), max(values)
    return [(value - low) / (high - low) if high > low else 0 for value in values]


def knee(points: list[Point]) -> Point:
    work, ratio = scale([p[1] for p in points]), scale([p[2] for p in points])
    return min((x + y, point) for x, y, point in zip(work, ratio, points))[1]


knee_reason = (
    "I would use w = 2.5. It expands 71 states against 464 for A*, and its path still costs 78, "
    "the optimum, although only 2.5 times that is guaranteed. At w = 3 the path costs 14% more, "
    "to save 15 expansions. If the cost had to be within 20% on any terrain, I would use w = 1.2."
)
