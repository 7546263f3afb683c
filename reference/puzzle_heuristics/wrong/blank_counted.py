"""Both classics treat the blank as a tile."""

from functools import cache


def misplaced_tiles(board, goal):
    return sum(tile != wanted for tile, wanted in zip(board, goal))


@cache
def steps_home(goal):
    n = int(len(goal) ** 0.5)
    return [
        {t: abs(p // n - h // n) + abs(p % n - h % n) for h, t in enumerate(goal)}
        for p in range(len(goal))
    ]
