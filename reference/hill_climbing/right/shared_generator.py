"""Draws from the random module, chooses by rejection, and lists its answers in order."""

import random


def stochastic_climb(problem, start, rng):
    walk = [start]
    while True:
        here = problem.value(walk[-1])
        steepest = max(map(problem.value, problem.neighbours(walk[-1]))) - here
        if steepest <= 0:
            return walk
        drawn = random.choice(problem.neighbours(walk[-1]))
        if random.random() * steepest < problem.value(drawn) - here:
            walk.append(drawn)


def restart_cost(p, success_steps, failure_steps):
    return [1 / p, (p * success_steps + (1 - p) * failure_steps) / p]


def answer_sheet(student_id):
    from hill_climbing.features import features_for

    return {"landscape_features": list(features_for(student_id).values())}
