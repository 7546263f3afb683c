"""Compares the totals."""


def dominates(h1, h2):
    return sum(h1.values()) >= sum(h2.values())
