"""Keeps the one heuristic with the highest total."""


def combine_heuristics(heuristics):
    return max(heuristics, key=lambda h: sum(h.values()))
