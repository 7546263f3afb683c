"""Other containers, a generator, recursion and true division."""

import math


def puzzle_actions(board):
    barred = {"up": board[:3], "down": board[6:], "left": board[::3], "right": board[2::3]}
    return {action for action, edge in barred.items() if 0 not in edge}


def puzzle_result(board, action):
    moved = board[board.index(0) + {"up": -3, "down": 3, "left": -1, "right": 1}[action]]
    return [moved if tile == 0 else 0 if tile == moved else tile for tile in board]


def queens_successors(rows, n):
    attacked = {row + slope * (len(rows) - i) for i, row in enumerate(rows) for slope in (-1, 0, 1)}
    for row in reversed(range(n)):
        if row not in attacked:
            yield [*rows, row]


def puzzle_size(width):
    return math.prod(range(1, width**2 + 1)) / 2


def queens_size(n, rows=()):
    return 1 + sum(queens_size(n, child) for child in queens_successors(rows, n))


def robot_size(cells, keys):
    return cells * sum(math.comb(keys, held) for held in range(keys + 1))
