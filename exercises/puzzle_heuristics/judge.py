"""The four functions, and how their cases are drawn."""

from __future__ import annotations

from typing import Any

from grader.checking import Evidence, translator
from searchkit.drawing import draw_puzzle, draw_terrain
from searchkit.functions import TOLERANCE, Function, is_number, written
from searchlab.puzzle import Board

_ = translator(__file__)

Cell = tuple[int, int]
GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
EXAMPLE: Board = (5, 1, 3, 4, 0, 2, 7, 8, 6)
OWN = "my_heuristic"
_LARGEST_DRAWN_GRID = 12


def boards(board: Board, goal: Board) -> Evidence:
    away = [tile for tile, wanted in zip(board, goal) if tile not in (0, wanted)]
    return Evidence(
        figures=[
            draw_puzzle(board, _("The board. Tiles away from home are marked."), marked=away),
            draw_puzzle(goal, _("The goal.")),
        ]
    )


def _grid(cell: Cell, goal: Cell, diagonal_cost: float) -> Evidence:
    text = _(
        "From {cell} to {goal}, where a diagonal move costs {cost}.",
        cell=cell,
        goal=goal,
        cost=diagonal_cost,
    )
    rows, columns = (max(pair) + 1 for pair in zip(cell, goal))
    if max(rows, columns) > _LARGEST_DRAWN_GRID:
        return Evidence(text)
    grid = [[1] * max(columns, 3)] * max(rows, 3)
    return Evidence(text, figures=[draw_terrain(grid, _("No walls."), start=cell, goal=goal)])


MISPLACED = Function("misplaced_tiles", ("board", "goal"), boards)
MANHATTAN = Function("manhattan_distance", ("board", "goal"), boards)
GRID = Function("grid_distance", ("cell", "goal", "diagonal_cost"), _grid)


def is_admissible(value: Any, depth: int) -> bool:
    return is_number(value) and -TOLERANCE <= value <= depth + TOLERANCE


def not_admissible(value: object) -> str:
    if not is_number(value):
        return _("my_heuristic must return a finite number on every board.")
    return _("my_heuristic is not admissible: it must stay from 0 up to the moves left.")


def bad_estimate(board: Board, depth: int, value: object) -> Evidence:
    told = boards(board, GOAL)
    told.text = _.plural(
        "This board can be solved in {count} move.",
        "This board can be solved in {count} moves.",
        depth,
    )
    told.expected, told.got = _("from 0 to {depth}", depth=depth), written(value)
    call = f"{OWN}({board})"
    told.snippet = (
        f"assert {call} is not None\n" * (value is None) + f"assert 0 <= {call} <= {depth}"
    )
    return told
