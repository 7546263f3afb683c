"""Both beam searches, with the rules that a mistake can change."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from searchlab.local import Landscape
from searchvault.local import Dice, Model

from .judge import BEAM, STOCHASTIC

States = list[int]


@dataclass(frozen=True)
class Beam(Model):
    """What both searches do, apart from choosing a beam from its pool."""

    extra_steps: int = 0
    # The states of a beam that are tested for a goal, before the step of that number.
    tested: Callable[[int, States], States] = lambda step, beam: beam
    shares_the_pool: bool = True
    keeps_its_width: bool = True
    expanded: Callable[[States], States] = lambda beam: beam
    pools_the_parents: bool = False
    pools_duplicates: bool = False
    shunned: Callable[[list[States]], set[int]] = lambda beams: set()
    stops_without_gain: bool = False
    copies_each_beam: bool = True

    @abstractmethod
    def choose(self, dice: Dice, problem: Landscape, pool: States, k: int) -> States: ...

    def run(self, dice: Dice, problem: Landscape, starts: States, steps: int) -> list[States]:
        beams = [sorted(starts)]
        for step in range(steps + self.extra_steps):
            beam = beams[-1]
            if any(map(problem.is_goal, self.tested(step, beam if step else starts))):
                break
            if self.shares_the_pool:
                groups = [
                    (self._pool(problem, beam), len(starts if self.keeps_its_width else beam))
                ]
            else:
                groups = [(self._pool(problem, [state]), 1) for state in beam]
            if shunned := self.shunned(beams):
                groups = [(left, k) for pool, k in groups if (left := sorted(set(pool) - shunned))]
                if not groups:
                    break
            chosen = [state for pool, k in groups for state in self.choose(dice, problem, pool, k)]
            no_gain = max(map(problem.value, chosen)) <= max(map(problem.value, beam))
            if no_gain and self.stops_without_gain:
                break
            beams.append(sorted(chosen))
        return beams if self.copies_each_beam else [beams[-1]] * len(beams)

    def _pool(self, problem: Landscape, beam: States) -> States:
        pool = [other for state in self.expanded(beam) for other in problem.neighbours(state)]
        if self.pools_the_parents:
            pool += beam
        return pool if self.pools_duplicates else list(dict.fromkeys(pool))


@dataclass(frozen=True)
class Highest(Beam):
    task = BEAM
    rank: Callable[[Landscape, int], float] = lambda problem, state: problem.value(state)
    highest_first: bool = True

    def choose(self, dice: Dice, problem: Landscape, pool: States, k: int) -> States:
        ranked = sorted(pool, key=lambda s: self.rank(problem, s), reverse=self.highest_first)
        return ranked[:k]


@dataclass(frozen=True)
class Stochastic(Beam):
    task = STOCHASTIC
    takes_the_best: bool = False
    weight: Callable[[float], float] = lambda value: value
    draws_with_replacement: bool = True
    keeps_repeats: bool = True

    def choose(self, dice: Dice, problem: Landscape, pool: States, k: int) -> States:
        if self.takes_the_best:
            return highest.choose(dice, problem, pool, k)
        beam: States = []
        while pool and len(beam) < k:
            beam.append(dice.pick(pool, [self.weight(problem.value(state)) for state in pool]))
            if not self.draws_with_replacement:
                pool = [state for state in pool if state != beam[-1]]
        return beam if self.keeps_repeats else list(set(beam))


highest, stochastic = Highest(), Stochastic()
