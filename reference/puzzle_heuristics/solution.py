from functools import cache
from itertools import combinations
from math import isqrt
from operator import getitem, ne

Board = tuple[int, ...]
GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
# The tiles that belong in each row, then in each column.
HOMES = ((1, 2, 3), (4, 5, 6), (7, 8), (1, 4, 7), (2, 5, 8), (3, 6))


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
def must_leave(line: int, *held: int) -> int:
    """How few tiles must leave their home line, for the others to be in order."""
    tiles = [tile for tile in held if tile in HOMES[line]]
    return len(tiles) - max(
        count
        for count in range(len(tiles) + 1)
        for staying in combinations(tiles, count)
        if list(staying) == sorted(staying)
    )


def my_heuristic(board: Board) -> float:
    a, b, c, d, e, f, g, h, i = board
    rows = must_leave(0, a, b, c) + must_leave(1, d, e, f) + must_leave(2, g, h, i)
    columns = must_leave(3, a, d, g) + must_leave(4, b, e, h) + must_leave(5, c, f, i)
    return manhattan_distance(board, GOAL) + 2 * (rows + columns)


def grid_distance(cell: tuple[int, int], goal: tuple[int, int], diagonal_cost: float) -> float:
    short, long = sorted((abs(cell[0] - goal[0]), abs(cell[1] - goal[1])))
    return short * diagonal_cost + (long - short)
