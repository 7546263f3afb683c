"""Sliding puzzles on a square board."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache
from math import isqrt
from typing import Any

from searchlab.problem import Problem

Board = tuple[int, ...]
BLANK, OTHER = 0, -1


class Puzzle(Problem):
    """A board is a tuple of tiles in row order, with 0 for the blank. A move costs 1.

    Unless another is given, the goal has the tiles in order and the blank last.
    """

    def __init__(self, start: Sequence[int], goal: Sequence[int] | None = None) -> None:
        self.start: Board = tuple(start)
        self.goal: Board = tuple(goal or (*range(1, len(start)), BLANK))
        self._beside = _neighbours(isqrt(len(start)))

    def moves(self, board: Board) -> list[tuple[Board, int]]:
        """A new list of (next_board, tile_moved). It takes a view as well as a board."""
        blank = board.index(BLANK)
        found = []
        for place in self._beside[blank]:
            tiles = list(board)
            tiles[blank], tiles[place] = board[place], BLANK
            found.append((tuple(tiles), board[place]))
        return found

    def successors(self, state: Board) -> list[tuple[Board, float]]:
        return [(board, 1) for board, _tile in self.moves(state)]

    def predecessors(self, state: Board) -> list[tuple[Board, float]]:
        """A new list of (previous_state, cost), for searching backward. Any move can be undone."""
        return self.successors(state)

    def arguments(self) -> dict[str, Any]:
        return {"start": self.start, "goal": self.goal}

    def __repr__(self) -> str:
        return f"Puzzle({self.start!r}, goal={self.goal!r})"


def view(board: Sequence[int], pattern: Collection[int]) -> Board:
    """The board as a pattern sees it: its own tiles and the blank, and -1 for any other tile."""
    return tuple(tile if tile == BLANK or tile in pattern else OTHER for tile in board)


@cache
def _neighbours(width: int) -> list[list[int]]:
    places = range(width * width)
    return [
        [b for b in places if abs(a // width - b // width) + abs(a % width - b % width) == 1]
        for a in places
    ]
