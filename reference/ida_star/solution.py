from collections.abc import Callable
from math import inf

from searchlab.problem import Problem, State


def ida_star(
    problem: Problem, h: Callable[[State], float]
) -> tuple[list[State] | None, list[float]]:
    thresholds = []
    threshold = h(problem.start)
    while threshold < inf:
        thresholds.append(threshold)
        path, threshold = descend(problem, h, [problem.start], 0, threshold)
        if path:
            return path, thresholds
    return None, thresholds


def descend(
    problem: Problem, h: Callable[[State], float], path: list[State], g: float, threshold: float
) -> tuple[list[State] | None, float]:
    """A path to a goal if one is within the threshold, and the least f that was cut."""
    f = g + h(path[-1])
    if f > threshold:
        return None, f
    if problem.is_goal(path[-1]):
        return path, f
    least = inf
    for child, cost in problem.successors(path[-1]):
        if child not in path:
            found, cut = descend(problem, h, [*path, child], g + cost, threshold)
            if found:
                return found, cut
            least = min(least, cut)
    return None, least
