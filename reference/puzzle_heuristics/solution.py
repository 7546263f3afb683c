from functools import cache
from itertools import combinations
from math import isqrt
from operator import getitem, ne

Board = tuple[int, ...]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def misplaced_tiles(board: Board, goal: Board) -> int:
    blank_is_away = goal[board.index(0)] != 0
    differences: int = sum(map(ne, board, goal))
    return differences - blank_is_away


@cache
def steps_home(goal: Board) -> list[dict[int, int]]:
    """For each place, the distance from there to each tile's home."""
    width = isqrt(len(goal))
    return [
        {
            tile: abs(place // width - home // width) + abs(place % width - home % width)
            for home, tile in enumerate(goal)
        }
        | {0: 0}
        for place in range(len(goal))
    ]


def manhattan_distance(board: Board, goal: Board) -> int:
    return sum(map(getitem, steps_home(goal), board))


@cache
def must_leave(line: Board, home: Board) -> int:
    """How few tiles must leave their home line, for the others to be in order."""
    tiles = [tile for tile in line if tile and tile in home]
    return len(tiles) - max(
        count
        for count in range(len(tiles) + 1)
        for staying in combinations(tiles, count)
        if list(staying) == sorted(staying)
    )


def my_heuristic(board: Board) -> float:
    leaving = (
        must_leave(board[:3], (1, 2, 3))
        + must_leave(board[3:6], (4, 5, 6))
        + must_leave(board[6:], (7, 8))
        + must_leave(board[::3], (1, 4, 7))
        + must_leave(board[1::3], (2, 5, 8))
        + must_leave(board[2::3], (3, 6))
    )
    return manhattan_distance(board, GOAL) + 2 * leaving


def grid_distance(cell: tuple[int, int], goal: tuple[int, int], diagonal_cost: float) -> float:
    short, long = sorted((abs(cell[0] - goal[0]), abs(cell[1] - goal[1])))
    return short * diagonal_cost + (long - short)
