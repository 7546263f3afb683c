"""Make the pool of landscapes. `python -m hill_climbing.vetting` prints landscapes.json."""

from __future__ import annotations

import json
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from .display import LETTERS
from .features import feature_at

_POOL_SIZE = 1000
_STATES = 16
_STEPS = (-3, -2, -1, 0, 0, 0, 1, 2, 3)
_CONFUSED = {"plateau", "shoulder", "local maximum"}


def is_suitable(heights: Sequence[int], places: Sequence[int]) -> bool:
    """Each place has one name, and the kinds that students confuse are there to tell apart."""
    features = {feature_at(heights, state) for state in places}
    slopes = [state for state in places if feature_at(heights, state) == "slope"]
    stretches = {sum(a != b for a, b in pairwise(heights[: state + 1])) for state in places}
    return (
        heights.count(max(heights)) == 1
        and heights[0] < heights[1]
        and heights[-1] < heights[-2]
        and features >= _CONFUSED
        and len(features) >= 4
        and len(stretches) == len(places)
        and all(_rises_on(heights, state) == 1 for state in slopes)
        and all(_rises_on(heights, state) < 2 for state in places)
    )


def _rises_on(heights: Sequence[int], state: int) -> int:
    """On how many sides the ground next changes upward. The statement has no name for two."""
    here = heights[state]
    sides = (reversed(heights[:state]), heights[state:])
    return sum(next((h for h in side if h != here), here) > here for side in sides)


def _random_heights(rng: Random) -> list[int]:
    """It rises from its first state and falls to its last."""
    heights = [rng.randint(1, 3)]
    while len(heights) < _STATES:
        steps = {1: (1, 2, 3), _STATES - 1: (-1, -2, -3)}.get(len(heights), _STEPS)
        heights.append(min(max(heights[-1] + rng.choice(steps), 1), 9))
    return heights


def _random_places(rng: Random, heights: list[int]) -> list[int] | None:
    kinds: dict[str, list[int]] = {}
    for state in range(1, _STATES - 1):
        kinds.setdefault(feature_at(heights, state), []).append(state)
    for _attempt in range(10 if kinds.keys() >= _CONFUSED else 0):
        chosen = [*sorted(_CONFUSED), *rng.choices(list(kinds), k=len(LETTERS) - len(_CONFUSED))]
        if is_suitable(heights, places := sorted(rng.choice(kinds[kind]) for kind in chosen)):
            return places
    return None


def make_pool() -> list[str]:
    rng = Random(0)
    pool: list[str] = []
    while len(pool) < _POOL_SIZE:
        heights = _random_heights(rng)
        if places := _random_places(rng, heights):
            pool.append("".join(map(str, heights)) + " " + "".join(f"{s:x}" for s in places))
    return pool


if __name__ == "__main__":
    print(json.dumps(make_pool(), indent=0))
