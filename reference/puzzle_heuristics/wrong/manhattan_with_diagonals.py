"""Rows plus columns, though a diagonal move covers both."""


def grid_distance(cell, goal, diagonal_cost):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
