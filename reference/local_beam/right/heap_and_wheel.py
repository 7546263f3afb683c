"""Keeps a bounded heap, returns sets, and spins a roulette wheel by hand."""

import heapq


def local_beam(problem, starts, steps):
    history = [set(starts)]
    for _ in range(steps):
        if any(problem.is_goal(state) for state in history[-1]):
            break
        heap = []
        for state in set().union(*map(problem.neighbours, history[-1])):
            heapq.heappush(heap, (problem.value(state), state))
            if len(heap) > len(starts):
                heapq.heappop(heap)
        history.append({state for _value, state in heap})
    return history


def spin(values, rng):
    point = rng.uniform(0, sum(values.values()))
    for state, value in values.items():
        point -= value
        if point <= 0:
            return state
    return state


def stochastic_beam(problem, starts, steps, rng):
    history = [tuple(starts)]
    while steps and not any(map(problem.is_goal, history[-1])):
        values = {n: problem.value(n) for state in history[-1] for n in problem.neighbours(state)}
        history.append(tuple(spin(values, rng) for _ in starts))
        steps -= 1
    return tuple(history)
