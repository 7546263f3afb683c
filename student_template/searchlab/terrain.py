"""A grid of road, grass, swamp and walls."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from searchlab.problem import Problem

Cell = tuple[int, int]
WALL, ROAD, GRASS, SWAMP = None, 1, 3, 8


class Terrain(Problem):
    """States are (row, column). A move goes up, down, left or right, and pays for the cell entered.

    The start is the top left corner, the goal the bottom right, and `h` the Manhattan distance.
    """

    def __init__(
        self, grid: Sequence[Sequence[int | None]], start: Cell = (0, 0), goal: Cell | None = None
    ) -> None:
        self.grid = [list(row) for row in grid]
        self.start = start
        self.goal: Cell = goal or (len(grid) - 1, len(grid[0]) - 1)
        # A last row and column of walls stop moves off any side, since index -1 wraps round.
        self._walled = [[*row, WALL] for row in self.grid] + [[WALL] * len(grid[0])]

    @classmethod
    def random(cls, seed: int, size: int = 25) -> Terrain:
        """The same seed gives the same terrain. Some have no path."""
        draw = Random(seed).random
        grid = [[_ground(draw()) for _column in range(size)] for _row in range(size)]
        grid[0][0] = grid[-1][-1] = ROAD
        return cls(grid)

    def place(self, state: Cell) -> Cell:
        """The row and the column of a state."""
        return state

    @property
    def states(self) -> list[Cell]:
        return [(r, c) for r, row in enumerate(self.grid) for c, cost in enumerate(row) if cost]

    def successors(self, state: Cell) -> list[tuple[Cell, float]]:
        row, column = state
        walled = self._walled
        found: list[tuple[Cell, float]] = []
        if cost := walled[row - 1][column]:
            found.append(((row - 1, column), cost))
        if cost := walled[row + 1][column]:
            found.append(((row + 1, column), cost))
        if cost := walled[row][column - 1]:
            found.append(((row, column - 1), cost))
        if cost := walled[row][column + 1]:
            found.append(((row, column + 1), cost))
        return found

    def predecessors(self, state: Cell) -> list[tuple[Cell, float]]:
        """A new list of (previous_state, cost), for searching backward."""
        cost = self.grid[state[0]][state[1]]
        return [(cell, cost) for cell, _entering in self.successors(state)] if cost else []

    def h(self, state: Cell) -> float:
        return abs(state[0] - self.goal[0]) + abs(state[1] - self.goal[1])

    def arguments(self) -> dict[str, Any]:
        return {"grid": self.grid, "start": self.start, "goal": self.goal}

    def __repr__(self) -> str:
        return f"Terrain({self.grid!r}, start={self.start!r}, goal={self.goal!r})"


def _ground(draw: float) -> int | None:
    return WALL if draw < 0.15 else GRASS if draw < 0.45 else SWAMP if draw < 0.60 else ROAD
