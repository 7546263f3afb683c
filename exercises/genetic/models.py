"""The four operators, with the rules that a mistake can change."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from searchlab.local.problems import Board
from searchvault.local import Dice, Model

from .judge import CROSSOVER, FITNESS, MUTATE, ROULETTE


@dataclass(frozen=True)
class Fitness(Model):
    task = FITNESS
    sees_rows: bool = True
    sees_rising: bool = True
    sees_falling: bool = True
    size: Callable[[Board], int] = len
    score: Callable[[int, int], int] = lambda pairs, attacks: pairs - attacks

    def run(self, dice: Dice, board: Board) -> int:
        pairs = combinations(enumerate(board), 2)
        slopes = [(b - a) / (right - left) for (left, a), (right, b) in pairs]
        seen = {0: self.sees_rows, 1: self.sees_rising, -1: self.sees_falling}
        attacks = sum(slopes.count(slope) for slope in seen if seen[slope])
        return self.score(math.comb(self.size(board), 2), attacks)


@dataclass(frozen=True)
class Roulette(Model):
    task = ROULETTE
    merges_twins: bool = False
    takes_the_best: bool = False
    # What is returned when every fitness is 0, in place of a uniform draw.
    if_all_zero: Callable[[Sequence[Board]], Board | None] | None = None
    follows_fitness: bool = True
    returns_the_index: bool = False

    def run(
        self, dice: Dice, population: Sequence[Board], fitnesses: Sequence[float]
    ) -> Board | int | None:
        if self.merges_twins:
            merged = dict(zip(population, fitnesses))
            population, fitnesses = list(merged), list(merged.values())
        if self.takes_the_best:
            return population[fitnesses.index(max(fitnesses))]
        if self.if_all_zero and not any(fitnesses):
            return self.if_all_zero(population)
        weights = fitnesses if self.follows_fitness and any(fitnesses) else None
        index = dice.pick(range(len(population)), weights)
        return index if self.returns_the_index else population[index]


@dataclass(frozen=True)
class Crossover(Model):
    task = CROSSOVER
    cut_shift: int = 0
    second_child: Callable[[Board, Board, int], Board] = lambda a, b, cut: b[:cut] + a[cut:]
    swaps_children: bool = False
    returns_both: bool = True

    def run(self, dice: Dice, first: Board, second: Board, cut: int) -> Board | tuple[Board, Board]:
        cut += self.cut_shift
        one, other = first[:cut] + second[cut:], self.second_child(first, second, cut)
        if self.swaps_children:
            one, other = other, one
        return (one, other) if self.returns_both else one


def _each_on_its_own(dice: Dice, columns: range, rate: float) -> Sequence[int]:
    return [column for column in columns if dice.happens(rate)]


@dataclass(frozen=True)
class Mutate(Model):
    task = MUTATE
    chance: Callable[[float], float] = lambda rate: rate
    redrawn: Callable[[Dice, range, float], Sequence[int]] = _each_on_its_own
    rows: Callable[[int], range] = lambda size: range(size)
    may_keep_its_row: bool = True

    def run(self, dice: Dice, board: Board, rate: float) -> list[int]:
        genes = list(board)
        for column in self.redrawn(dice, range(len(board)), self.chance(rate)):
            excluded = None if self.may_keep_its_row else board[column]
            genes[column] = dice.pick([row for row in self.rows(len(board)) if row != excluded])
        return genes


fitness, roulette, crossover, mutate = Fitness(), Roulette(), Crossover(), Mutate()
