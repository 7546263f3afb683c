"""Conflicts in rows only, and the grid distance as Manhattan less a saving."""

from solution import GOAL, manhattan_distance, must_leave


def my_heuristic(board):
    rows = (must_leave(board[i : i + 3], GOAL[i : i + 3]) for i in (0, 3, 6))
    return manhattan_distance(board, GOAL) + 2 * sum(rows)


def grid_distance(cell, goal, diagonal_cost):
    gaps = [abs(a - b) for a, b in zip(cell, goal)]
    return sum(gaps) + (diagonal_cost - 2) * min(gaps)
