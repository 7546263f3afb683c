"""Models of small random programs, whose exact laws are found by taking every branch."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from searchkit.local import Case, Task
from searchkit.local.cases import Law
from searchkit.local.diagnosing import Raised
from searchlab.local.trials import frozen

Option = TypeVar("Option")

RUNS = 1000
_RUNS_IF_CERTAIN = 12


class Endless(Exception):
    """Raised by a mistaken program that would never stop."""


class Dice:
    """A model's source of chance, which steers one run down one branch.

    It makes the choices in `script`, then always takes the first option. `chance` is the run's
    probability, and `branches` holds a script for each option that was passed over.
    """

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
class Model(ABC):
    """A program that does a task. Its fields are the rules that it follows, right by default."""

    task: ClassVar[Task]

    @abstractmethod
    def run(self, dice: Dice, *arguments: Any, **named: Any) -> Any:
        """One result for a case's arguments. Every random choice must come from `dice`."""

    def law(self, arguments: Sequence[Any]) -> Law:
        chances: dict[Any, float] = defaultdict(float)
        scripts: list[list[int]] = [[]]
        while scripts:
            dice = Dice(scripts.pop())
            try:
                result = frozen(self.run(dice, *arguments))
            except (Endless, ArithmeticError, ValueError) as error:
                if self == type(self)():  # The right rules never raise.
                    raise
                result = Raised(type(error).__name__)
            chances[result] += dice.chance
            scripts += dice.branches
        return dict(chances)

    def case(self, *arguments: Any, runs: int = RUNS) -> Case:
        """A case judged by this model's law. It must leave a right answer no tie to break."""
        law = self.law(arguments)
        if len(law) == 1:
            runs = _RUNS_IF_CERTAIN if self.task.random else 1
        return Case(self.task, arguments, law, runs)
