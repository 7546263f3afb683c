"""Each function of the exercise, with the rules that a mistake can change."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from searchlab.local import Landscape
from searchvault.local import Dice, Model

from .judge import ACCEPTANCE, ANNEALING, SCHEDULE, TEMPERATURE


@dataclass(frozen=True)
class Formula(Model):
    """The probability of accepting a move, which the search computes too."""

    loss_sign: int = 1
    exponent: Callable[[float, float], float] = lambda loss, temperature: -loss / temperature
    divides_after_the_power: bool = False
    base: float = math.e
    power: Callable[[float, float], float] = lambda loss, x: 1 if loss <= 0 else math.exp(x)

    def probability(self, loss: float, temperature: float) -> float:
        loss *= self.loss_sign
        if self.divides_after_the_power and loss > 0:
            return math.exp(-loss) / temperature
        return self.power(loss, self.exponent(loss, temperature) * math.log(self.base))


@dataclass(frozen=True)
class Acceptance(Formula):
    task = ACCEPTANCE

    def run(self, dice: Dice, loss: float, temperature: float) -> float:
        return self.probability(loss, temperature)


@dataclass(frozen=True)
class Temperature(Model):
    task = TEMPERATURE
    base: float = math.e
    formula: Callable[[float, float], float] = lambda loss, logarithm: -loss / logarithm

    def run(self, dice: Dice, loss: float, probability: float) -> float:
        return self.formula(loss, math.log(probability, self.base))


@dataclass(frozen=True)
class Schedule(Model):
    task = SCHEDULE
    cooled: Callable[[float, float], float] = lambda temperature, alpha: temperature * alpha
    is_hot_enough: Callable[[float, float], bool] = operator.ge
    # Of the temperatures computed, the last is the first that is too cold.
    kept: Callable[[list[float]], list[float]] = lambda computed: computed[:-1]

    def run(self, dice: Dice, initial: float, alpha: float, minimum: float) -> list[float]:
        temperatures = [initial]
        while self.is_hot_enough(temperatures[-1], minimum):
            temperatures.append(self.cooled(temperatures[-1], alpha))
        return self.kept(temperatures)


@dataclass(frozen=True)
class Annealing(Formula):
    task = ANNEALING
    first_step: int = 0
    last_step: int | None = None
    proposes_the_best: bool = False
    # Which of the values along the walk a candidate is compared with.
    compared_value: Callable[[list[float]], float] = lambda values: values[-1]
    cools: bool = True
    # The chance that a move is made, given its loss and the probability from the formula.
    moves: Callable[[float, float], float] = lambda loss, probability: probability
    stops_at_refusal: bool = False
    records_refusals: bool = True

    def run(
        self, dice: Dice, problem: Landscape, start: int, temperatures: Sequence[float]
    ) -> list[int]:
        walk, used = [start], temperatures[self.first_step : self.last_step]
        for temperature in used:
            current, neighbours = walk[-1], problem.neighbours(walk[-1])
            if self.proposes_the_best:
                neighbours = [max(neighbours, key=problem.value)]
            candidate = dice.pick(neighbours)
            loss = self.compared_value([*map(problem.value, walk)]) - problem.value(candidate)
            probability = min(1, self.probability(loss, temperature if self.cools else used[0]))
            if dice.happens(self.moves(loss, probability)):
                walk.append(candidate)
            elif self.stops_at_refusal:
                break
            elif self.records_refusals:
                walk.append(current)
        return walk


acceptance, temperature, schedule, annealing = Acceptance(), Temperature(), Schedule(), Annealing()
