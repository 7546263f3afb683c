"""Exact distances near the goal, from a table built on the first call, and a bound beyond."""

from solution import GOAL, manhattan_distance

from searchlab import Puzzle

RADIUS = 14
NEAR = {}


def my_heuristic(board):
    if not NEAR:
        puzzle, queue = Puzzle(GOAL), [GOAL]
        NEAR[GOAL] = 0
        for state in queue:
            for child, _cost in puzzle.successors(state):
                if child not in NEAR and NEAR[state] < RADIUS:
                    NEAR[child] = NEAR[state] + 1
                    queue.append(child)
    return NEAR[board] if board in NEAR else max(RADIUS + 1, manhattan_distance(board, GOAL))
