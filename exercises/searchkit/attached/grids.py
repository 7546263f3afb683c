"""The signature of a search that is given a grid, and the writing of our grids in its style."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from searchkit.attached.adapted import OtherSignature
from searchkit.graphs import is_consistent
from searchkit.search import Case
from searchkit.search.referees.grid import GridAStar, GridBfs, GridUcs, GridWeightedAStar, OnGrid
from searchlab import Grid
from searchlab.grid import DISTANCES
from searchlab.results import names_in

_UNWEIGHTED: dict[str, type[OnGrid]] = {"bfs": GridBfs, "ucs": GridUcs, "astar": GridAStar}
_FORMS = ("strings", "lists", "numpy")


@dataclass(frozen=True, kw_only=True)
class OnAGrid(OtherSignature):
    cells: Mapping[Any, float | None] = field(default_factory=lambda: {".": 1, "#": None})
    rows: str = ""
    xy: bool = False
    moves: int = 4
    diagonal: float = math.sqrt(2)
    cuts_corners: bool = True
    distance: str = ""

    usual_arguments = ("grid", "start", "goal", "W", "h")

    def __post_init__(self) -> None:
        super().__post_init__()
        costs = self._costs.values()
        is_text = self._is_text
        algorithms = [*_UNWEIGHTED, "weighted_astar"]
        for is_right, rule in (
            (self.algorithm in algorithms, f"the algorithm is one of {', '.join(algorithms)}"),
            (self.moves in (4, 8), "moves is 4 or 8"),
            (1 <= self.diagonal <= 2, "diagonal is from 1 to 2"),
            (self.rows in ("", *_FORMS), f"rows is one of {', '.join(_FORMS)}"),
            (self.rows != "strings" or is_text, "each key of cells is one character of a string"),
            (self.distance in ("", *DISTANCES), f"distance is one of {', '.join(DISTANCES)}"),
            (any(costs), "cells has some ground that is no wall"),
            (
                all(c is None or c > 0 for c in costs),
                "a cell's cost is positive, or None for a wall",
            ),
            ("actions" not in names_in(self.returns), "a path is made of cells, not of actions"),
        ):
            if not is_right:
                raise ValueError(f"attach: on a grid, {rule}.")
        if self.distance and not is_consistent(self.grid("S.. ... ..G")):
            raise ValueError(f"attach: the {self.distance} distance overestimates on these grids.")

    @cached_property
    def _costs(self) -> dict[Any, float | None]:
        return {key: None if cost == math.inf else cost for key, cost in self.cells.items()}

    @property
    def _is_text(self) -> bool:
        return all(isinstance(each, str) and len(each) == 1 for each in self.cells)

    @property
    def passes_h(self) -> bool:  # type: ignore[override]
        return self.uses("h")

    @property
    def fixes_h(self) -> bool:  # type: ignore[override]
        return self.passes_h or bool(self.distance)

    def values(self, w: float) -> dict[str, str]:
        grid = "numpy.array(case.rows)" if self.rows == "numpy" else "case.rows"
        ends = {"start": "case.start", "goal": "case.goal"}
        return {"grid": grid, **ends, "h": "case.estimate", "W": repr(w), "w": repr(w)}

    def lines(self, w: float) -> str:
        return "import numpy\n" * (self.rows == "numpy") + super().lines(w)

    def allows(self, case: Case) -> bool:
        if not isinstance(case, OnGrid):
            raise TypeError("A search on a grid cannot be run on this case.")
        return super().allows(case)

    def snippet(self, case: Case) -> str:
        lines = ["from math import inf"] * (math.inf in self.cells)
        lines += ["from searchlab import Grid", "from searchlab.results import read\n"]
        lines += [case.definition(), self.lines(case.parameters.get("w", 1))]
        lines += [f"path, cost, expanded = read(result, {self.returns!r}, case)"]
        return "\n".join(lines)

    def case(self, picture: str, w: float = 2, scale: float = 1) -> OnGrid:
        """`w` counts only for weighted A*, and `scale` only if h is passed."""
        grid = self.grid(picture, scale)
        if self.algorithm == "weighted_astar":
            return GridWeightedAStar(grid, w)
        return _UNWEIGHTED[self.algorithm](grid)

    def grid(self, picture: str, scale: float = 1) -> Grid:
        """In a picture, spaces part the rows. `.`, `,` and `~` cost more and more, and # is a wall.

        S and G stand on the cheapest ground, and X is a goal on the dearest.
        """
        ground = sorted((key for key, cost in self._costs.items() if cost), key=self._cost_of)
        walls = [key for key, cost in self._costs.items() if not cost]
        symbols = dict.fromkeys("SG.", ground[0]) | dict.fromkeys("~X", ground[-1])
        symbols |= {",": ground[len(ground) // 2], "#": (walls or ground[-1:])[0]}
        at = {
            each: (c, r) if self.xy else (r, c)
            for r, row in enumerate(picture.split())
            for c, each in enumerate(row)
        }
        start, goal = at["S"], at.get("G") or at.get("X") or at["S"]
        rows: list[Any] = [[symbols[each] for each in row] for row in picture.split()]
        if self._is_text and self.rows in ("", "strings"):
            rows = list(map("".join, rows))
        return Grid(
            rows,
            start,
            goal,
            self._costs,
            self.xy,
            self.diagonal if self.moves == 8 else None,
            self.cuts_corners,
            self.distance or self._usual_distance,
            scale * self._cost_of(ground[0]) if self.passes_h else 1,
        )

    def _cost_of(self, key: Any) -> float:
        return self._costs[key] or 0

    @property
    def _usual_distance(self) -> str:
        if self.moves == 4:
            return "manhattan"
        return "octile" if self.diagonal >= math.sqrt(2) else "chebyshev"
