"""Rows are taken to be three cells long."""

from functools import cache


@cache
def steps_home(goal):
    return [
        {t: abs(p // 3 - h // 3) + abs(p % 3 - h % 3) if t else 0 for h, t in enumerate(goal)}
        for p in range(len(goal))
    ]
