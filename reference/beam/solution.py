from collections.abc import Callable

from searchlab.problem import Problem, State


def beam_search(problem: Problem, h: Callable[[State], float], k: int) -> list[State] | None:
    beam = [[problem.start]]
    placed = {problem.start}
    while beam:
        candidates: dict[State, list[State]] = {}
        for path in beam:
            if problem.is_goal(path[-1]):
                return path
            for child, _cost in problem.successors(path[-1]):
                if child not in placed:
                    candidates.setdefault(child, [*path, child])
        kept = sorted(candidates, key=h)[:k]
        placed.update(kept)
        beam = [candidates[state] for state in kept]
    return None
