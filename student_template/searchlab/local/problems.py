"""Problems in which only the state matters, not the way there. A higher value is better."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from random import Random

from searchlab.problem import State

Board = tuple[int, ...]


class LocalProblem(ABC):
    @abstractmethod
    def value(self, state: State) -> float: ...

    @abstractmethod
    def neighbours(self, state: State) -> list[State]: ...

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    @abstractmethod
    def random_state(self, rng: Random) -> State: ...

    def random_neighbour(self, state: State, rng: Random) -> State:
        return rng.choice(self.neighbours(state))


@dataclass(frozen=True)
class Landscape(LocalProblem):
    """States 0, 1, 2… in a row. Neighbours are at most `reach` apart.

    A state whose height is `target` or more is a goal.
    """

    heights: Sequence[float]
    reach: int = 1
    target: float | None = None

    def value(self, state: int) -> float:
        return self.heights[state]

    def neighbours(self, state: int) -> list[int]:
        end = min(state + self.reach + 1, len(self.heights))
        return [*range(max(state - self.reach, 0), state), *range(state + 1, end)]

    def is_goal(self, state: int) -> bool:
        return self.target is not None and self.heights[state] >= self.target

    def random_state(self, rng: Random) -> int:
        return rng.randrange(len(self.heights))

    def __hash__(self) -> int:
        return hash((tuple(self.heights), self.reach, self.target))

    def __repr__(self) -> str:
        reach = f", reach={self.reach}" if self.reach != 1 else ""
        target = f", target={self.target}" if self.target is not None else ""
        return f"Landscape({list(self.heights)}{reach}{target})"


@dataclass(frozen=True)
class Queens(LocalProblem):
    """A state gives the row, from 0, of the queen in each column. A move shifts one queen.

    The value is minus the number of attacking pairs, so a goal has the value 0.
    """

    size: int = 8

    def value(self, state: Board) -> int:
        return -_attacking_pairs(tuple(state))

    def neighbours(self, state: Board) -> list[Board]:
        return [
            (*state[:column], row, *state[column + 1 :])
            for column in range(self.size)
            for row in range(self.size)
            if row != state[column]
        ]

    def is_goal(self, state: Board) -> bool:
        return self.value(state) == 0

    def random_state(self, rng: Random) -> Board:
        return tuple(rng.randrange(self.size) for _ in range(self.size))

    def random_neighbour(self, state: Board, rng: Random) -> Board:
        column = rng.randrange(self.size)
        row = (state[column] + rng.randrange(1, self.size)) % self.size
        return (*state[:column], row, *state[column + 1 :])

    def _repr_html_(self) -> str | None:
        """A notebook calls this to draw the problem. Nothing else needs the import."""
        from searchlab.sketches import picture

        return picture(self)


@lru_cache(maxsize=4096)
def _attacking_pairs(board: Board) -> int:
    pairs = 0
    for (left, a), (right, b) in combinations(enumerate(board), 2):
        if a == b or abs(a - b) == right - left:
            pairs += 1
    return pairs
