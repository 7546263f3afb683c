"""Floyd and Warshall's distances, a set of steps, and dominance that is strict somewhere."""

from itertools import product


def is_admissible(roads, goal, h):
    far = {(a, b): 0 if a == b else float("inf") for a, b in product(h, h)}
    for a, b, cost in roads:
        far[a, b] = far[b, a] = cost
    for via, a, b in product(h, h, h):
        far[a, b] = min(far[a, b], far[a, via] + far[via, b])
    return not [town for town in h if h[town] > far[town, goal]]


def inconsistent_steps(roads, h):
    return {(a, b) if h[a] > h[b] else (b, a) for a, b, cost in roads if abs(h[a] - h[b]) > cost}


def dominates(h1, h2):
    gaps = [h1[town] - h2[town] for town in h2]
    return min(gaps) >= 0 and max(gaps) > 0
