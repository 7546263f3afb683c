"""Reverses the second half as well as the first."""

from solution import trail


def join(forward, backward, meeting):
    return trail(forward, meeting)[::-1] + trail(backward, meeting)[1:][::-1]
