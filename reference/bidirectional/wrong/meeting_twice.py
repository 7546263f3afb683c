"""Joins both halves whole."""

from solution import trail


def join(forward, backward, meeting):
    return trail(forward, meeting)[::-1] + trail(backward, meeting)
