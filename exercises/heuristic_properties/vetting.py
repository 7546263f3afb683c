"""Make the pool of road costs. `python -m heuristic_properties.vetting` prints costs.json."""

from __future__ import annotations

import json
from random import Random

from .display import ROADS, roads_with
from .formulas import true_costs
from .judge import Roads

_POOL_SIZE = 4000


def is_suitable(roads: Roads) -> bool:
    """The sums stay small, and the cheapest way from S is not one with the fewest roads."""
    exact = true_costs(roads, "G")["S"]
    # A toll far above any cost makes the fewest roads come first.
    toll = 100
    direct = true_costs([(a, b, toll + cost) for a, b, cost in roads], "G")["S"] % toll
    return 7 <= exact <= 16 and exact < direct


def make_pool() -> list[str]:
    """No two entries have the same true costs, which are what the answers are made of."""
    rng = Random(0)
    pool: dict[tuple[float, ...], str] = {}
    while len(pool) < _POOL_SIZE:
        costs = "".join(rng.choices("123456789", k=len(ROADS)))
        if is_suitable(roads := roads_with(costs, "ABCD")):
            exact = true_costs(roads, "G")
            pool.setdefault(tuple(exact[town] for town in sorted(exact)), costs)
    return list(pool.values())


if __name__ == "__main__":
    print(json.dumps(make_pool(), indent=0))
