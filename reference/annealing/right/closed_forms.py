"""Counts temperatures by logarithm, compares a loss with an exponential draw, stops on a goal."""

import math


def acceptance_probability(loss, temperature):
    return math.e ** min(0, -loss / temperature)


def temperature_for(loss, probability):
    return loss / math.log(1 / probability)


def geometric_schedule(initial, alpha, minimum):
    count = math.floor(math.log(minimum / initial, alpha)) + 1
    return tuple(initial * alpha**step for step in range(count))


def simulated_annealing(problem, start, temperatures, rng):
    walk = [start]
    while temperatures and not problem.is_goal(walk[-1]):
        tolerated = rng.expovariate(1 / temperatures.pop(0))
        candidate = rng.choice(problem.neighbours(walk[-1]))
        accepted = problem.value(candidate) >= problem.value(walk[-1]) - tolerated
        walk.append(candidate if accepted else walk[-1])
    return walk
