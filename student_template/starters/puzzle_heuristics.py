# Generated from exercises/puzzle_heuristics/spec.json by `make starters`. Edit that file.

def misplaced_tiles(board, goal):
    """Return how many tiles are not where the goal has them."""
    raise NotImplementedError


def manhattan_distance(board, goal):
    """Return the rows and columns between each tile and its place in the goal, added
    up.
    """
    raise NotImplementedError


def my_heuristic(board):
    """Return an admissible estimate for the 8-puzzle that is better than
    Manhattan's.
    """
    raise NotImplementedError


def grid_distance(cell, goal, diagonal_cost):
    """Return the least cost from cell to goal on an empty grid with diagonal moves."""
    raise NotImplementedError
