"""The larger of the two classics, which is always Manhattan distance."""

from solution import GOAL, manhattan_distance, misplaced_tiles


def my_heuristic(board):
    return max(manhattan_distance(board, GOAL), misplaced_tiles(board, GOAL))
