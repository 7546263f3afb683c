"""Build a pattern table, within a budget of calls to `moves`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from searchlab.drivers import Probe
from searchlab.puzzle import Board, Puzzle


def build(
    probe: Probe,
    builder: Callable[..., Any],
    start: Board,
    goal: Board,
    pattern: tuple[int, ...],
    budget: int,
) -> Any:
    """Past the budget, records the last board that was asked about. The check words the stop."""
    calls = 0

    class Counted(Puzzle):
        def moves(self, board: Board) -> list[tuple[Board, int]]:
            nonlocal calls
            calls += 1
            if calls > budget:
                probe.record.append(board)
                probe.stop("")
            return super().moves(board)

    return builder(Counted(start, goal), pattern)
