"""The functions of plain data, and how their cases are drawn."""

from __future__ import annotations

import math
from typing import Any

from grader.checking import Evidence, translator
from searchkit.drawing import draw_puzzle, draw_queens
from searchkit.functions import Function
from searchkit.values import as_number, as_states
from searchlab.puzzle import Board

_ = translator(__file__)


def _board(board: Board, action: str = "") -> Evidence:
    text = _("The action is {action}.", action=repr(action)) if action else ""
    return Evidence(text, figures=[draw_puzzle(board, _("The board."))])


def _queens(rows: tuple[int, ...], n: int) -> Evidence:
    return Evidence(figures=[draw_queens(rows, _("The queens placed so far."), size=n)])


def _same_members(got: Any, expected: list[Any]) -> bool:
    if not isinstance(got, list | tuple | set | frozenset):
        return False
    return len(got) == len(expected) and set(as_states(list(got))) == set(expected)


def _same_board(got: Any, expected: Board) -> bool:
    return isinstance(got, list | tuple) and tuple(got) == expected


def _same_size(got: Any, expected: int) -> bool:
    """Whether a count is right, though a huge one may have been rounded as a float."""
    size = as_number(got)
    return size is not None and math.isclose(size, expected, rel_tol=1e-14)


def _size(name: str, *parameters: str) -> Function:
    def picture(*case: int) -> Evidence:
        return Evidence(f"{name}({', '.join(map(str, case))})")

    return Function(name, parameters, picture, _same_size)


PUZZLE_ACTIONS = Function(
    "puzzle_actions",
    ("board",),
    _board,
    _same_members,
    lambda call, expected: f"sorted({call}) == {sorted(expected)}",
)
PUZZLE_RESULT = Function(
    "puzzle_result",
    ("board", "action"),
    _board,
    _same_board,
    lambda call, expected: f"tuple({call}) == {expected}",
)
QUEENS_SUCCESSORS = Function(
    "queens_successors",
    ("rows", "n"),
    _queens,
    _same_members,
    lambda call, expected: f"sorted(map(tuple, {call})) == {sorted(expected)}",
)
PUZZLE_SIZE = _size("puzzle_size", "width")
QUEENS_SIZE = _size("queens_size", "n")
ROBOT_SIZE = _size("robot_size", "cells", "keys")
