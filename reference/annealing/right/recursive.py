"""Recurses, thinks in gains, finds a temperature by bisection, and draws only for a loss."""

from math import exp


def temperature_for(loss, probability):
    low, high = 0, 1e6
    for _ in range(100):
        middle = (low + high) / 2
        low, high = (middle, high) if exp(-loss / middle) < probability else (low, middle)
    return high


def geometric_schedule(initial, alpha, minimum):
    if initial < minimum:
        return []
    return [initial, *geometric_schedule(initial * alpha, alpha, minimum)]


def simulated_annealing(problem, start, temperatures, rng):
    if len(temperatures) == 0:
        return (start,)
    candidate = problem.random_neighbour(start, rng)
    gain = problem.value(candidate) - problem.value(start)
    refused = gain < 0 and rng.uniform(0, 1) > exp(gain / temperatures[0])
    rest = simulated_annealing(problem, start if refused else candidate, temperatures[1:], rng)
    return (start, *rest)
