"""Manhattan distance plus misplaced tiles."""

from solution import GOAL, manhattan_distance, misplaced_tiles


def my_heuristic(board):
    return manhattan_distance(board, GOAL) + misplaced_tiles(board, GOAL)
