from collections.abc import Callable
from random import Random

from searchlab.local import LocalProblem
from searchlab.problem import State


def steepest_ascent(problem: LocalProblem, start: State, sideways: int, rng: Random) -> list[State]:
    walk, level_moves = [start], 0
    while not problem.is_goal(walk[-1]):
        neighbours = problem.neighbours(walk[-1])
        rng.shuffle(neighbours)
        best = max(neighbours, key=problem.value)
        gain = problem.value(best) - problem.value(walk[-1])
        level_moves = level_moves + 1 if gain == 0 else 0
        if gain < 0 or level_moves > sideways:
            break
        walk.append(best)
    return walk


def stochastic_climb(problem: LocalProblem, start: State, rng: Random) -> list[State]:
    walk = [start]
    while True:
        here = problem.value(walk[-1])
        higher = [state for state in problem.neighbours(walk[-1]) if problem.value(state) > here]
        if not higher:
            return walk
        gains = [problem.value(state) - here for state in higher]
        walk.append(rng.choices(higher, gains)[0])


def first_choice_climb(
    problem: LocalProblem, start: State, patience: int, rng: Random
) -> list[State]:
    walk, failures = [start], 0
    while failures < patience:
        drawn = problem.random_neighbour(walk[-1], rng)
        if problem.value(drawn) > problem.value(walk[-1]):
            walk.append(drawn)
            failures = 0
        else:
            failures += 1
    return walk


def random_restart(
    problem: LocalProblem, climb: Callable[[State], list[State]], attempts: int, rng: Random
) -> State:
    ends = []
    for _ in range(attempts):
        ends.append(climb(problem.random_state(rng))[-1])
        if problem.is_goal(ends[-1]):
            break
    return max(ends, key=problem.value)


def restart_cost(p: float, success_steps: float, failure_steps: float) -> tuple[float, float]:
    return 1 / p, success_steps + (1 - p) / p * failure_steps


ridge = [[1, 0, 0], [0, 2, 0], [0, 0, 3]]


def answer_sheet(student_id: str) -> dict[str, dict[str, str]]:
    from hill_climbing.features import features_for

    return {"landscape_features": features_for(student_id)}
