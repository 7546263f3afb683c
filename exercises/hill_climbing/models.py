"""Each function of the exercise, with the rules that a mistake can change."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

from searchlab.local import Climbs, Landscape
from searchvault.local import Dice, Endless, Model

from .judge import FIRST_CHOICE, RESTART, RESTART_COST, STEEPEST, STOCHASTIC

# A walk of this many states is taken never to end. A random one has more branches to follow.
_ENDLESS, _ENDLESS_IF_RANDOM = 40, 9


def highest(gains: dict[int, float]) -> int:
    return max(gains, key=gains.__getitem__)


@dataclass(frozen=True)
class Steepest(Model):
    task = STEEPEST
    sign: int = 1
    chosen: Callable[[dict[int, float]], int] = highest
    # The best value so far, before any neighbour is seen.
    floor: float = -math.inf
    moves_sideways: bool = True
    extra_sideways: int = 0
    limits_sideways: bool = True
    resets_sideways: bool = True
    records_refused_move: bool = False
    repeats: bool = True

    def run(self, dice: Dice, problem: Landscape, start: int, sideways: int) -> list[int]:
        allowed = (sideways if self.moves_sideways else 0) + self.extra_sideways
        walk, level_moves = [start], 0
        while len(walk) < _ENDLESS:
            here = problem.value(walk[-1])
            gains = {n: self.sign * (problem.value(n) - here) for n in problem.neighbours(walk[-1])}
            best = self.chosen(gains)
            if problem.value(best) <= self.floor:
                return walk
            level_moves += gains[best] == 0
            if gains[best] > 0 and self.resets_sideways:
                level_moves = 0
            spent = gains[best] == 0 and level_moves > allowed and self.limits_sideways
            if gains[best] < 0 or spent:
                return [*walk, best] if self.records_refused_move else walk
            walk.append(best)
            if not self.repeats:
                return walk
        raise Endless


@dataclass(frozen=True)
class Stochastic(Model):
    task = STOCHASTIC
    weight: Callable[[float, float], float] = lambda here, there: there - here
    takes_the_best: bool = False
    repeats: bool = True

    def run(self, dice: Dice, problem: Landscape, start: int) -> list[int]:
        walk = [start]
        while True:
            here = problem.value(walk[-1])
            higher = [n for n in problem.neighbours(walk[-1]) if problem.value(n) > here]
            if not higher:
                return walk
            weights = [self.weight(here, problem.value(n)) for n in higher]
            if self.takes_the_best:
                weights = [weight == max(weights) for weight in weights]
            walk.append(dice.pick(higher, weights))
            if not self.repeats:
                return walk


@dataclass(frozen=True)
class FirstChoice(Model):
    task = FIRST_CHOICE
    extra_patience: int = 0
    # Of the higher neighbours, those that the draw is confined to. A fair draw prefers none.
    preferred: Callable[[list[int]], list[int]] = lambda higher: []
    accepts: Callable[[float, float], bool] = operator.gt
    misses_after_a_move: Callable[[int], int] = lambda misses: 0

    def run(self, dice: Dice, problem: Landscape, start: int, patience: int) -> list[int]:
        walk, misses = [start], 0
        while misses < patience + self.extra_patience:
            here, neighbours = problem.value(walk[-1]), problem.neighbours(walk[-1])
            higher = [n for n in neighbours if problem.value(n) > here]
            drawn = dice.pick(self.preferred(higher) or neighbours)
            if self.accepts(problem.value(drawn), here):
                walk.append(drawn)
                misses = self.misses_after_a_move(misses)
            else:
                misses += 1
            if len(walk) >= _ENDLESS_IF_RANDOM:
                raise Endless
        return walk


@dataclass(frozen=True)
class Restart(Model):
    task = RESTART
    extra_attempts: int = 0
    draws_each_start: bool = True
    stops_at_goal: bool = True
    # The best value so far, before any climb is made.
    floor: float = -math.inf
    remembered: Callable[[list[int]], list[int]] = lambda reached: reached

    def run(
        self, dice: Dice, problem: Landscape, climb: Climbs, attempts: int
    ) -> tuple[int | None, list[int]]:
        ends = {walk[0]: walk[-1] for walk in climb.walks}
        starts: list[int] = []
        for _ in range(attempts + self.extra_attempts):
            draws = self.draws_each_start or not starts
            starts.append(dice.pick(list(ends)) if draws else starts[0])
            if problem.is_goal(ends[starts[-1]]) and self.stops_at_goal:
                return ends[starts[-1]], starts
        reached = [ends[start] for start in starts if problem.value(ends[start]) > self.floor]
        return max(self.remembered(reached), key=problem.value, default=None), starts


@dataclass(frozen=True)
class Cost(Model):
    task = RESTART_COST
    climbs: Callable[[float], float] = lambda p: 1 / p
    # A climb that succeeds takes s steps, and one that fails takes f.
    steps: Callable[[float, float, float], float] = lambda p, s, f: s + (1 / p - 1) * f

    def run(self, dice: Dice, p: float, success: float, failure: float) -> tuple[float, float]:
        return self.climbs(p), self.steps(p, success, failure)


steepest, stochastic, first_choice = Steepest(), Stochastic(), FirstChoice()
restart, cost = Restart(), Cost()
