"""Both beam searches, with a switch for each known mistake."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from searchlab.local import Landscape
from searchvault.local import Dice, Faults, Model

from .judge import BEAM, STOCHASTIC

Choice = Callable[[Dice, Faults, Landscape, list[int], int], list[int]]


def _search(
    choose: Choice, dice: Dice, faults: Faults, problem: Landscape, starts: list[int], steps: int
) -> list[list[int]]:
    steps += ("steps_off_by_one" in faults) - ("steps_off_by_one__short" in faults)
    beams = [sorted(starts)]
    for step in range(steps):
        beam = beams[-1]
        blind = "ignores_goal" in faults or ("ignores_goal__in_starts" in faults and step == 0)
        tested = starts[:1] if "ignores_goal__past_first_state" in faults and step == 0 else beam
        if not blind and any(map(problem.is_goal, tested)):
            break
        if "no_shared_pool" in faults:
            groups = [(_pool(faults, problem, [state]), 1) for state in beam]
        else:
            k = len(beam if "beam_shrinks" in faults else starts)
            groups = [(_pool(faults, problem, beam), k)]
        if faults & {"shuns_visited", "shuns_visited__in_beam"}:
            held = set().union(*beams) if "shuns_visited" in faults else set(beam)
            groups = [(left, k) for pool, k in groups if (left := sorted(set(pool) - held))]
            if not groups:
                break
        chosen = [state for pool, k in groups for state in choose(dice, faults, problem, pool, k)]
        no_gain = max(map(problem.value, chosen)) <= max(map(problem.value, beam))
        if no_gain and "stops_without_gain" in faults:
            break
        beams.append(sorted(chosen))
    return [beams[-1]] * len(beams) if "same_list_reused" in faults else beams


def _pool(faults: Faults, problem: Landscape, beam: list[int]) -> list[int]:
    pool = [neighbour for state in beam for neighbour in problem.neighbours(state)]
    if "pool_overwritten" in faults:
        pool = problem.neighbours(beam[-1])
    if "keeps_parents" in faults:
        pool += beam
    return pool if "keeps_duplicates" in faults else list(dict.fromkeys(pool))


def _highest(dice: Dice, faults: Faults, problem: Landscape, pool: list[int], k: int) -> list[int]:
    key = None if "ranks_by_state" in faults else problem.value
    return sorted(pool, key=key, reverse="keeps_the_worst" not in faults)[:k]


def _drawn(dice: Dice, faults: Faults, problem: Landscape, pool: list[int], k: int) -> list[int]:
    if "always_the_best" in faults:
        return _highest(dice, faults, problem, pool, k)
    beam: list[int] = []
    for _ in range(k):
        weights = [1 if "uniform_selection" in faults else problem.value(state) for state in pool]
        beam.append(dice.pick(pool, weights))
        if "draws_without_replacement" in faults:
            pool = [state for state in pool if state != beam[-1]]
            if not pool:
                break
    return list(set(beam)) if "draws_without_replacement__merged" in faults else beam


highest = Model(BEAM, partial(_search, _highest))
stochastic = Model(STOCHASTIC, partial(_search, _drawn))
