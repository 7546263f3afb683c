"""Each function of the exercise, with a switch for each known mistake."""

from __future__ import annotations

from searchlab.local import Climbs, Landscape
from searchvault.local import Dice, Endless, Faults, Model

from .judge import FIRST_CHOICE, RESTART, RESTART_COST, STEEPEST, STOCHASTIC

_ENDLESS = 40


def _steepest(
    dice: Dice, faults: Faults, problem: Landscape, start: int, sideways: int
) -> list[int]:
    sign = -1 if "climbs_downhill" in faults else 1
    allowed = 0 if "never_moves_sideways" in faults else sideways
    allowed += ("sideways_off_by_one" in faults) - ("sideways_off_by_one__short" in faults)
    walk, level_moves = [start], 0
    while len(walk) < _ENDLESS:
        here = problem.value(walk[-1])
        gains = {n: sign * (problem.value(n) - here) for n in problem.neighbours(walk[-1])}
        best = max(gains, key=gains.__getitem__)
        if "not_the_steepest" in faults:
            best = next((n for n in gains if gains[n] > 0), best)
        if "not_the_steepest__last" in faults:
            best = next((n for n in reversed(gains) if gains[n] > 0), best)
        if "assumes_positive_values" in faults and problem.value(best) <= 0:
            return walk
        level_moves += gains[best] == 0
        if gains[best] > 0 and "sideways_count_not_reset" not in faults:
            level_moves = 0
        spent = gains[best] == 0 and level_moves > allowed and "endless_plateau" not in faults
        if gains[best] < 0 or spent:
            return [*walk, best] if "steps_off_the_summit" in faults else walk
        walk.append(best)
        if "stops_after_one_step" in faults:
            return walk
    raise Endless


def _stochastic(dice: Dice, faults: Faults, problem: Landscape, start: int) -> list[int]:
    walk = [start]
    while len(walk) < _ENDLESS:
        here = problem.value(walk[-1])
        higher = [n for n in problem.neighbours(walk[-1]) if problem.value(n) > here]
        if not higher:
            return walk
        weights = [problem.value(n) - here for n in higher]
        if "ignores_steepness" in faults:
            weights = [1] * len(higher)
        if "weights_by_value" in faults:
            weights = list(map(problem.value, higher))
        if "always_the_best" in faults:
            weights = [weight == max(weights) for weight in weights]
        walk.append(dice.pick(higher, weights))
        if "stops_after_one_step" in faults:
            return walk
    raise Endless


def _first_choice(
    dice: Dice, faults: Faults, problem: Landscape, start: int, patience: int
) -> list[int]:
    patience += ("patience_off_by_one" in faults) - ("patience_off_by_one__short" in faults)
    walk, failures = [start], 0
    while failures < patience:
        here, neighbours = problem.value(walk[-1]), problem.neighbours(walk[-1])
        higher = [n for n in neighbours if problem.value(n) > here]
        if "scans_every_neighbour" in faults and higher:
            neighbours = higher
        if "scans_every_neighbour__in_order" in faults and higher:
            neighbours = higher[:1]
        drawn = dice.pick(neighbours)
        if drawn in higher or ("accepts_level_moves" in faults and problem.value(drawn) == here):
            walk.append(drawn)
            failures += "patience_not_reset__counts_draws" in faults
            if not faults & {"patience_not_reset", "patience_not_reset__counts_draws"}:
                failures = 0
        else:
            failures += 1
        if len(walk) > 8:
            raise Endless
    return walk


def _restart(
    dice: Dice, faults: Faults, problem: Landscape, climb: Climbs, attempts: int
) -> tuple[int | None, list[int]]:
    attempts += ("attempts_off_by_one" in faults) - ("attempts_off_by_one__short" in faults)
    ends = {walk[0]: walk[-1] for walk in climb.walks}
    starts: list[int] = []
    for _ in range(attempts):
        reused = starts and "restarts_from_same_state" in faults
        starts.append(starts[0] if reused else dice.pick(list(ends)))
        if problem.is_goal(ends[starts[-1]]) and "restarts_after_goal" not in faults:
            return ends[starts[-1]], starts
    reached = [ends[start] for start in starts]
    if "forgets_best_climb__none" in faults:
        return None, starts
    if "assumes_positive_values" in faults:
        reached = [state for state in reached if problem.value(state) > 0]
    if "forgets_best_climb" in faults:
        reached = reached[-1:]
    return max(reached, key=problem.value, default=None), starts


def _cost(
    dice: Dice, faults: Faults, p: float, success: float, failure: float
) -> tuple[float, float]:
    climbs, failures = 1 / p, 1 / p - 1
    if "miscounts_failures" in faults:
        failures = climbs
    if "miscounts_failures__one_climb" in faults:
        return climbs, p * success + (1 - p) * failure
    if "miscounts_failures__all_succeed" in faults:
        return climbs, climbs * success
    if "counts_restarts_not_climbs" in faults:
        climbs -= 1
    return climbs, success + failures * failure


steepest = Model(STEEPEST, _steepest)
stochastic = Model(STOCHASTIC, _stochastic)
first_choice = Model(FIRST_CHOICE, _first_choice)
restart = Model(RESTART, _restart)
cost = Model(RESTART_COST, _cost)
