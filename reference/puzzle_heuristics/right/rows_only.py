"""Conflicts in rows only, and the grid distance as Manhattan less a saving."""

from solution import GOAL, manhattan_distance, must_leave


def my_heuristic(board):
    a, b, c, d, e, f, g, h, i = board
    rows = must_leave(0, a, b, c) + must_leave(1, d, e, f) + must_leave(2, g, h, i)
    return manhattan_distance(board, GOAL) + 2 * rows


def grid_distance(cell, goal, diagonal_cost):
    gaps = [abs(a - b) for a, b in zip(cell, goal)]
    return sum(gaps) + (diagonal_cost - 2) * min(gaps)
