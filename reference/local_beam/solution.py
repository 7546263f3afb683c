from collections.abc import Callable
from random import Random

from searchlab.local import LocalProblem
from searchlab.problem import State

Beam = list[State]


def beam_search(
    problem: LocalProblem, starts: Beam, steps: int, choose: Callable[[Beam], Beam]
) -> list[Beam]:
    beams = [list(starts)]
    while len(beams) <= steps and not any(map(problem.is_goal, beams[-1])):
        pool = {neighbour for state in beams[-1] for neighbour in problem.neighbours(state)}
        beams.append(choose(sorted(pool)))
    return beams


def local_beam(problem: LocalProblem, starts: Beam, steps: int) -> list[Beam]:
    def highest(pool: Beam) -> Beam:
        return sorted(pool, key=problem.value, reverse=True)[: len(starts)]

    return beam_search(problem, starts, steps, highest)


def stochastic_beam(problem: LocalProblem, starts: Beam, steps: int, rng: Random) -> list[Beam]:
    def drawn(pool: Beam) -> Beam:
        return rng.choices(pool, list(map(problem.value, pool)), k=len(starts))

    return beam_search(problem, starts, steps, drawn)
