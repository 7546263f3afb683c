"""The four operators, with a switch for each known mistake."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

from searchlab.local.problems import Board
from searchvault.local import Dice, Faults, Model

from .judge import CROSSOVER, FITNESS, MUTATE, ROULETTE


def _fitness(dice: Dice, faults: Faults, board: Board) -> int:
    slopes = {-1, 0, 1}
    for fault, missed in (("", {-1}), ("__other", {1}), ("__both", {-1, 1}), ("__rows", {0})):
        if f"misses_attacks{fault}" in faults:
            slopes -= missed
    pairs = combinations(enumerate(board), 2)
    attacks = sum((b - a) / (right - left) in slopes for (left, a), (right, b) in pairs)
    total = math.comb(8 if "assumes_eight_queens" in faults else len(board), 2)
    if "counts_attacks" in faults:
        return attacks
    if "counts_attacks__negated" in faults:
        return -attacks
    if "pairs_counted_twice" in faults:
        return 2 * (total - attacks)
    return total - attacks * (2 if "pairs_counted_twice__attacks" in faults else 1)


def _roulette(
    dice: Dice, faults: Faults, population: Sequence[Board], fitnesses: Sequence[float]
) -> Board | int | None:
    if "twins_merged" in faults:
        merged = dict(zip(population, fitnesses))
        population, fitnesses = list(merged), list(merged.values())
    if "always_the_best" in faults:
        return population[fitnesses.index(max(fitnesses))]
    if not any(fitnesses):
        if "all_fitnesses_zero__division" in faults:
            raise ZeroDivisionError
        if "all_fitnesses_zero" in faults:
            raise ValueError
        for fault, fallback in (("none", None), ("first", population[0]), ("last", population[-1])):
            if f"all_fitnesses_zero__{fault}" in faults:
                return fallback
    uniform = "uniform_selection" in faults or not any(fitnesses)
    index = dice.pick(range(len(population)), None if uniform else fitnesses)
    return index if "returns_an_index" in faults else population[index]


def _crossover(
    dice: Dice, faults: Faults, first: Board, second: Board, cut: int
) -> Board | tuple[Board, Board]:
    cut += ("cut_off_by_one" in faults) - ("cut_off_by_one__early" in faults)
    one, other = first[:cut] + second[cut:], second[:cut] + first[cut:]
    if "genes_shifted" in faults:
        other = first[cut:] + second[:cut]
    if "genes_shifted__tail_first" in faults:
        other = second[cut:] + first[:cut]
    if "overwrites_a_parent" in faults:
        other = second
    if "children_swapped" in faults:
        one, other = other, one
    return one if "one_child_only" in faults else (one, other)


def _mutate(dice: Dice, faults: Faults, board: Board, rate: float) -> list[int]:
    size, genes = len(board), list(board)
    rate = 1 - rate if "inverted_rate" in faults else rate
    if "one_draw_for_the_board" in faults:
        columns = [dice.pick(range(size))] if dice.happens(rate) else []
    elif "one_draw_for_the_board__all_genes" in faults:
        columns = list(range(size)) if dice.happens(rate) else []
    else:
        columns = [column for column in range(size) if dice.happens(rate)]
    rows = range(size)
    for fault, other in (
        ("wrong_rows", range(size + 1)),
        ("wrong_rows__from_one", range(1, size + 1)),
        ("wrong_rows__short", range(size - 1)),
        ("assumes_eight_queens", range(8)),
    ):
        rows = other if fault in faults else rows
    for column in columns:
        excluded = board[column] if "always_another_row" in faults else None
        genes[column] = dice.pick([row for row in rows if row != excluded])
    return genes


fitness = Model(FITNESS, _fitness)
roulette = Model(ROULETTE, _roulette)
crossover = Model(CROSSOVER, _crossover)
mutate = Model(MUTATE, _mutate)
