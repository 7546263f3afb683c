"""A terrain as another course writes it, for a search that finds the neighbours itself."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from searchlab.problem import called
from searchlab.terrain import Cell, Terrain

_STRAIGHT = ((-1, 0), (1, 0), (0, -1), (0, 1))
_DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_USUAL = {"xy": False, "diagonal": None, "cuts_corners": True, "distance": "manhattan", "scale": 1}
# Each takes the longer and the shorter side of the rectangle between two cells.
DISTANCES: dict[str, Callable[[float, float], float]] = {
    "manhattan": lambda long, short: long + short,
    "octile": lambda long, short: long + (math.sqrt(2) - 1) * short,
    "euclidean": lambda long, short: (long**2 + short**2) ** 0.5,
    "chebyshev": lambda long, short: long,
}


class Grid(Terrain):
    """Grid(["..#", "..."], (0, 0), (1, 2), cells={".": 1, "#": None})

    `cells` gives the cost of entering each kind of cell, or None for a wall. A diagonal move costs
    `diagonal` times as much, and there is none by default. With `xy`, a cell is (column, row).
    `h` is `scale` times the distance. `asked` lists the cells that `estimate` was asked about.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[Any]],
        start: Cell,
        goal: Cell,
        cells: Mapping[Any, Any],
        xy: bool = False,
        diagonal: float | None = None,
        cuts_corners: bool = True,
        distance: str = "manhattan",
        scale: float = 1,
    ) -> None:
        super().__init__([[cells[each] for each in row] for row in rows], start, goal)
        self.rows, self.cells, self.xy = rows, dict(cells), xy
        self.diagonal, self.cuts_corners = diagonal, cuts_corners
        self.distance, self.scale = distance, scale
        self.asked: list[Cell] = []
        self._costs = {self.place(at): self.grid[at[0]][at[1]] or 0 for at in super().states}
        self._steps: dict[Cell, list[tuple[Cell, float]]] = {}

    def place(self, state: Cell) -> Cell:
        return (state[1], state[0]) if self.xy else state

    @property
    def states(self) -> list[Cell]:
        return list(self._costs)

    def successors(self, state: Cell) -> list[tuple[Cell, float]]:
        if state not in self._steps:
            (a, b), costs = state, self._costs
            moves: list[tuple[Cell, float]] = [((a + i, b + j), 1) for i, j in _STRAIGHT]
            for i, j in _DIAGONAL:
                is_clear = self.cuts_corners or ((a + i, b) in costs and (a, b + j) in costs)
                if self.diagonal and is_clear:
                    moves.append(((a + i, b + j), self.diagonal))
            self._steps[state] = [(to, times * costs[to]) for to, times in moves if to in costs]
        return self._steps[state].copy()

    def predecessors(self, state: Cell) -> list[tuple[Cell, float]]:
        return [(cell, dict(self.successors(cell))[state]) for cell, _ in self.successors(state)]

    def h(self, state: Cell) -> float:
        return self._between(state, self.goal)

    @cached_property
    def estimate(self) -> Callable[..., float]:
        """The heuristic as a search is given it."""
        return called("h", lambda cell, goal: self._recorded(cell, goal))

    def _recorded(self, cell: Cell, goal: Cell) -> float:
        ends = tuple(cell), tuple(goal)
        try:
            cells = [
                one for one, to in (ends, ends[::-1]) if to == self.goal and one in self._costs
            ]
        except (TypeError, ValueError):  # NumPy arrays, to make the whole table at once
            cells = self.states
        for each in cells:
            if each not in self.asked:
                self.asked.append((int(each[0]), int(each[1])))
        return self._between(cell, goal)

    def _between(self, one: Cell, other: Cell) -> float:
        a, b = abs(one[0] - other[0]), abs(one[1] - other[1])
        long = (a + b + abs(a - b)) // 2  # `max` would not take arrays
        return self.scale * DISTANCES[self.distance](long, a + b - long)

    def arguments(self) -> dict[str, Any]:
        given = {"rows": self.rows, "start": self.start, "goal": self.goal, "cells": self.cells}
        options = {name: getattr(self, name) for name in _USUAL}
        return given | {name: value for name, value in options.items() if value != _USUAL[name]}

    def __repr__(self) -> str:
        return f"Grid({', '.join(f'{name}={v!r}' for name, v in self.arguments().items())})"
