"""Adds the estimates."""


def combine_heuristics(heuristics):
    return {town: sum(h[town] for h in heuristics) for town in heuristics[0]}
