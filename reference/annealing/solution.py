import math
from collections.abc import Sequence
from random import Random

from searchlab.local import LocalProblem
from searchlab.problem import State


def acceptance_probability(loss: float, temperature: float) -> float:
    return 1.0 if loss <= 0 else math.exp(-loss / temperature)


def temperature_for(loss: float, probability: float) -> float:
    return -loss / math.log(probability)


def geometric_schedule(initial: float, alpha: float, minimum: float) -> list[float]:
    temperatures, temperature = [], initial
    while temperature >= minimum:
        temperatures.append(temperature)
        temperature *= alpha
    return temperatures


def simulated_annealing(
    problem: LocalProblem, start: State, temperatures: Sequence[float], rng: Random
) -> list[State]:
    walk, current = [start], start
    for temperature in temperatures:
        candidate = problem.random_neighbour(current, rng)
        loss = problem.value(current) - problem.value(candidate)
        if rng.random() < acceptance_probability(loss, temperature):
            current = candidate
        walk.append(current)
    return walk
