"""Each function of the exercise, with a switch for each known mistake."""

from __future__ import annotations

import math
from collections.abc import Sequence

from searchlab.local import Landscape
from searchvault.local import Dice, Faults, Model

from .judge import ACCEPTANCE, ANNEALING, SCHEDULE, TEMPERATURE


def _acceptance(dice: Dice, faults: Faults, loss: float, temperature: float) -> float:
    if "wrong_sign" in faults:
        loss = -loss
    exponent = -loss / temperature
    if "wrong_sign__exponent" in faults:
        exponent = -exponent
    if "misuses_temperature" in faults:
        exponent = -loss * temperature
    if "misuses_temperature__left_out" in faults:
        exponent = -loss
    if "misuses_temperature__outside" in faults and loss > 0:
        return math.exp(-loss) / temperature
    if "wrong_base" in faults:
        exponent *= math.log(2)
    if "overflows_when_cold" in faults:
        return min(1, math.exp(exponent))
    return 1 if loss <= 0 and "probability_above_one" not in faults else math.exp(exponent)


def _temperature(dice: Dice, faults: Faults, loss: float, probability: float) -> float:
    logarithm = math.log(probability, 10 if "wrong_base" in faults else math.e)
    if "misuses_temperature" in faults:
        return -logarithm / loss
    return loss / logarithm if "negative_temperature" in faults else -loss / logarithm


def _schedule(
    dice: Dice, faults: Faults, initial: float, alpha: float, minimum: float
) -> list[float]:
    factor = 1 - alpha if "not_geometric__complement" in faults else alpha
    temperatures = [initial]
    while temperatures[-1] >= minimum:
        if "schedule_ends_wrongly" in faults and temperatures[-1] == minimum:
            break
        last = temperatures[-1]
        temperatures.append(last - alpha if "not_geometric" in faults else last * factor)
    if "skips_initial_temperature" in faults:
        return temperatures[1:]
    if "skips_initial_temperature__only" in faults:
        return temperatures[1:-1]
    return temperatures if "schedule_ends_wrongly__late" in faults else temperatures[:-1]


def _annealing(
    dice: Dice, faults: Faults, problem: Landscape, start: int, temperatures: Sequence[float]
) -> list[int]:
    walk = [start]
    if "steps_off_by_one" in faults:
        temperatures = temperatures[:-1]
    if "steps_off_by_one__first" in faults:
        temperatures = temperatures[1:]
    for temperature in temperatures:
        current, neighbours = walk[-1], problem.neighbours(walk[-1])
        if "proposes_the_best" in faults:
            neighbours = [max(neighbours, key=problem.value)]
        candidate = dice.pick(neighbours)
        compared = start if "stale_value" in faults else current
        if "stale_value__best" in faults:
            compared = max(walk, key=problem.value)
        loss = problem.value(compared) - problem.value(candidate)
        heat = temperatures[0] if "never_cools" in faults else temperature
        if dice.happens(_chance_of_moving(dice, faults, loss, heat)):
            walk.append(candidate)
        elif "stops_at_first_refusal" in faults:
            break
        elif "refusals_not_recorded" not in faults:
            walk.append(current)
    return walk


def _chance_of_moving(dice: Dice, faults: Faults, loss: float, temperature: float) -> float:
    chance = min(1, _acceptance(dice, faults, loss, temperature))
    if "inverted_test" in faults:
        return 1 - chance if loss > 0 else 1
    if "inverted_test__always" in faults:
        return 1 - chance
    if "never_accepts_a_loss" in faults:
        return loss <= 0
    if "never_accepts_a_loss__nor_a_tie" in faults:
        return loss < 0
    if "threshold_for_chance" in faults:
        return chance > 0.5
    return chance


acceptance = Model(ACCEPTANCE, _acceptance)
temperature = Model(TEMPERATURE, _temperature)
schedule = Model(SCHEDULE, _schedule)
annealing = Model(ANNEALING, _annealing)
