"""Dominance must be strict in every town."""


def dominates(h1, h2):
    return all(h1[town] > h2[town] for town in h1)
