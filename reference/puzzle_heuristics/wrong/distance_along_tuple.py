"""Subtracts indexes, not rows and columns."""

from functools import cache


@cache
def steps_home(goal):
    return [
        {tile: abs(place - home) if tile else 0 for home, tile in enumerate(goal)}
        for place in range(len(goal))
    ]
