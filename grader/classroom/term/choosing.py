"""Choose the drops and the slip days that give one student the highest total.

An average is a ratio, so the lowest percentage is not always the one to drop. But a choice beats
an average of q exactly when the sum of weight * (share - q) over what it keeps is above zero, and
the best sum can be built one assignment at a time. So each round finds the choice with the best
sum against the last average, until none improves on it (Dinkelbach's method). All arithmetic is
exact, since a tie decides whether a slip day is needed.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from grader.classroom.term.scheme import Category, Drop, Scheme

# For each assignment that counts for the student, the share earned with each number of slip days.
Shares = Mapping[int, Mapping[int, Fraction]]


@dataclass(frozen=True)
class Plan:
    """`kept` gives the slip days spent on each assignment that is not dropped."""

    value: Fraction = Fraction(0)
    kept: dict[int, int] = field(default_factory=dict)

    @property
    def days(self) -> int:
        return sum(self.kept.values())


def best_plan(scheme: Scheme, shares: Shares, days: int) -> Plan | None:
    """The highest total out of 100, with the fewest slip days. None if nothing counts."""
    present = [each for each in scheme.categories if each.weights.keys() & shares.keys()]
    if not present:
        return None
    extras = [
        [Plan(points * share, {index: spent}) for spent, share in shares[index].items()]
        for index, points in scheme.extra_credit.items()
        if index in shares
    ]
    all_weight = sum(each.weight for each in present)
    parts = []
    for category in present:
        # Fewer days than all are worth trying only if something else competes for them.
        plans = [_best_average(category, shares, days)]
        while plans[-1].days and len(present) + len(extras) > 1:
            plans.append(_best_average(category, shares, plans[-1].days - 1))
        scale = 100 * category.weight / all_weight
        parts.append([Plan(scale * each.value, each.kept) for each in plans])
    return _share_days([*parts, *extras], days)


def average(category: Category, shares: Shares, kept: Mapping[int, int]) -> Fraction | None:
    weights = {index: weight for index, weight in category.weights.items() if index in kept}
    earned = sum((weights[index] * shares[index][kept[index]] for index in weights), Fraction(0))
    return earned / sum(weights.values()) if weights else None


def _share_days(parts: Sequence[Sequence[Plan]], days: int) -> Plan:
    """Take one plan from each part."""
    best = {0: Plan()}
    for plans in parts:
        before, best = best, {}
        for plan in plans:
            needed = plan.days
            for spent, so_far in before.items():
                if (total := spent + needed) <= days:
                    value = so_far.value + plan.value
                    if total not in best or value > best[total].value:
                        best[total] = Plan(value, so_far.kept | plan.kept)
    return max(best.values(), key=lambda plan: (plan.value, -plan.days))


def _best_average(category: Category, shares: Shares, days: int) -> Plan:
    members = frozenset(category.weights.keys() & shares.keys())
    pools = [Drop(each.among & members, each.count) for each in category.drops]
    pools.append(Drop(members.difference(*(each.among for each in pools)), 0))
    # Whole numbers are as exact as fractions, and many times faster.
    share_unit = math.lcm(*(s.denominator for index in members for s in shares[index].values()))
    weight_unit = math.lcm(*(category.weights[index].denominator for index in members))
    weights = {index: _times(category.weights[index], weight_unit) for index in members}
    earned = {
        index: {spent: weights[index] * _times(s, share_unit) for spent, s in shares[index].items()}
        for index in members
    }
    points, weight = sum(each[0] for each in earned.values()), sum(weights.values())
    while True:
        gains = {
            index: {spent: each * weight - points * weights[index] for spent, each in by.items()}
            for index, by in earned.items()
        }
        gain, kept = _best_sum(pools, gains, days)
        if not gain:
            return Plan(Fraction(points, weight * share_unit), kept)
        points = sum(earned[index][spent] for index, spent in kept.items())
        weight = sum(weights[index] for index in kept)


def _times(number: Fraction, unit: int) -> int:
    return number.numerator * (unit // number.denominator)


def _best_sum(
    pools: Sequence[Drop], gains: Mapping[int, Mapping[int, int]], days: int
) -> tuple[int, dict[int, int]]:
    """The highest sum of gains. Ties go to fewer slip days, and then to more drops."""
    # By the days spent and the drops made in this pool: the sum, all drops, and what is kept.
    best: dict[tuple[int, int], tuple[int, int, tuple[tuple[int, int], ...]]] = {(0, 0): (0, 0, ())}
    for pool in pools:
        most_drops = min(pool.count, len(pool.among) - 1)
        for position, index in enumerate(sorted(pool.among)):
            before, best = best, {}
            for (spent, dropped), (total, all_dropped, kept) in before.items():
                dropped = dropped if position else 0
                for more, gain in gains[index].items():
                    if spent + more <= days:
                        rival = best.get(state := (spent + more, dropped))
                        if rival is None or (total + gain, all_dropped) > rival[:2]:
                            best[state] = (total + gain, all_dropped, (*kept, (index, more)))
                if dropped < most_drops:
                    rival = best.get(state := (spent, dropped + 1))
                    if rival is None or (total, all_dropped + 1) > rival[:2]:
                        best[state] = (total, all_dropped + 1, kept)
    total, _, kept = best[max(best, key=lambda each: (best[each][0], -each[0], best[each][1]))]
    return total, dict(kept)
