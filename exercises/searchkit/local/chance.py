"""How far a count may stray from its expectation before we call it wrong.

If a result has the chance p in each of n independent runs, Chernoff's bound says that its count k
has n·KL(k/n ‖ p) > ln(2/risk) with a chance of at most `risk`, half of it on each side. A check
shares CHECK_RISK equally among its counts, and risks add up at worst. So a right submission loses
points to chance with a probability below MOST_CHECKS × CHECK_RISK = 8e-7.
"""

from __future__ import annotations

import math
from bisect import bisect_left

CHECK_RISK = 2e-8
MOST_CHECKS = 40


def surprise(count: int, runs: int, chance: float) -> float:
    """n·KL(k/n ‖ p): 0 for the expected count, infinite for an impossible one."""
    total = 0.0
    for seen, expected in ((count, runs * chance), (runs - count, runs * (1 - chance))):
        if seen:
            total += seen * math.log(seen / expected) if expected > 0 else math.inf
    return total


def plausible_counts(runs: int, chance: float, risk: float) -> range:
    """A count falls outside this range with a chance of at most `risk`."""
    limit, mean = math.log(2 / risk), runs * chance
    counts = range(runs + 1)
    low = bisect_left(counts, True, key=lambda k: k >= mean or surprise(k, runs, chance) <= limit)
    end = bisect_left(counts, True, key=lambda k: k > mean and surprise(k, runs, chance) > limit)
    return range(low, end)
