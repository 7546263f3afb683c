from itertools import count

from searchlab.problem import Problem, State


def depth_limited(problem: Problem, limit: int) -> list[State] | str | None:
    return descend(problem, [problem.start], limit)


def descend(problem: Problem, path: list[State], limit: int) -> list[State] | str | None:
    if problem.is_goal(path[-1]):
        return path
    if limit == 0:
        return "cutoff"
    outcome = None
    for child, _cost in problem.successors(path[-1]):
        if child not in path:
            found = descend(problem, [*path, child], limit - 1)
            if found == "cutoff":
                outcome = found
            elif found:
                return found
    return outcome


def iterative_deepening(problem: Problem) -> list[State] | str | None:
    results = (depth_limited(problem, limit) for limit in count())
    return next(result for result in results if result != "cutoff")
