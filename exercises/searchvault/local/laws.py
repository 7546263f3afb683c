"""The exact distribution of a small random program, found by taking every branch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from searchkit.local import Case, Task
from searchkit.local.cases import Law
from searchlab.local.trials import frozen

Option = TypeVar("Option")
# Mistake ids, each perhaps followed by "__" and a variant.
Faults = frozenset[str]

RUNS = 1000
_RUNS_IF_CERTAIN = 12


class Endless(Exception):
    """Raised by a mistaken program that would never stop."""


@dataclass(frozen=True)
class Accident:
    """A result that stands for an exception."""

    name: str


class Dice:
    """Follows a script of choices, then takes first options and notes the branches passed by."""

    def __init__(self, script: list[int]) -> None:
        self.chance = 1.0
        self.branches: list[list[int]] = []
        self._script, self._made = script, 0

    def pick(self, options: Sequence[Option], weights: Sequence[float] | None = None) -> Option:
        weights = weights or [1] * len(options)
        if self._made == len(self._script):
            first, *others = [index for index, weight in enumerate(weights) if weight > 0]
            self.branches += [[*self._script, index] for index in others]
            self._script.append(first)
        index = self._script[self._made]
        self._made += 1
        self.chance *= weights[index] / sum(weight for weight in weights if weight > 0)
        return options[index]

    def happens(self, chance: float) -> bool:
        return self.pick((True, False), (chance, 1 - chance))


@dataclass(frozen=True)
class Model:
    """`program(dice, faults, *arguments)` does the task with these mistakes, or with none."""

    task: Task
    program: Callable[..., Any]

    def law(self, arguments: Sequence[Any], faults: Faults = frozenset()) -> Law:
        chances: dict[Any, float] = defaultdict(float)
        scripts: list[list[int]] = [[]]
        while scripts:
            dice = Dice(scripts.pop())
            try:
                result = frozen(self.program(dice, faults, *arguments))
            except (Endless, ArithmeticError, ValueError) as error:
                if not faults:
                    raise
                result = Accident(type(error).__name__)
            chances[result] += dice.chance
            scripts += dice.branches
        return dict(chances)

    def case(self, *arguments: Any, runs: int = RUNS) -> Case:
        """For arguments that leave a right answer no freedom, such as a tie to break."""
        law = self.law(arguments)
        if len(law) == 1:
            runs = _RUNS_IF_CERTAIN if self.task.random else 1
        return Case(self.task, arguments, law, runs)
