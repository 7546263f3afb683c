"""The start is left out."""

from solution import queens_successors


def queens_size(n):
    states = [()]
    for rows in states:
        states += queens_successors(rows, n)
    return len(states) - 1
