"""The right formulas, and the wrong ones that students write."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random

from grader.checking import Mistake
from searchkit.functions import Case
from searchlab.puzzle import Board, Puzzle
from searchvault.functions import ANYTHING, AnswerKey, WrongFormula
from searchvault.puzzles import manhattan, misplaced, offsets, scrambled

from . import judge, mistakes
from .judge import GOAL, Cell

Formula = Callable[[Board, Board], float]
DIAGONAL_COSTS = (1.5, 1, 2, math.sqrt(2))


def goals(size: int) -> list[Board]:
    """The tiles in order, with the blank last and with the blank first."""
    return [(*range(1, size), 0), tuple(range(size))]


def misplaced_with_blank(board: Board, goal: Board) -> int:
    return sum(tile != wanted for tile, wanted in zip(board, goal))


def manhattan_with_blank(board: Board, goal: Board) -> int:
    return sum(abs(down) + abs(across) for down, across in offsets(board, goal, blank=True))


def _summing(cost: Callable[[int, int], float]) -> Formula:
    return lambda board, goal: sum(cost(*offset) for offset in offsets(board, goal))


def _along_tuple(board: Board, goal: Board) -> int:
    return sum(abs(place - goal.index(tile)) for place, tile in enumerate(board) if tile)


def _assuming(formula: Formula, fixed: Board | None, board: Board, goal: Board) -> object:
    return formula(board, fixed or goal) if len(board) == len(GOAL) else ANYTHING


def _with_assumptions(right: Formula, *wrong: tuple[Mistake, Formula]) -> Iterator[WrongFormula]:
    """Each formula as it stands, then for one size only, then for one goal only."""
    assumptions: list[tuple[Mistake, Board | None]] = [(mistakes.ASSUMES_ONE_SIZE, None)]
    assumptions += [(mistakes.ASSUMES_ONE_GOAL, fixed) for fixed in goals(9)]
    for assumption, fixed in assumptions:
        yield WrongFormula(assumption, partial(_assuming, right, fixed))
    for mistake, formula in wrong:
        yield WrongFormula(mistake, formula)
        for assumption, fixed in assumptions:
            yield WrongFormula(mistake, partial(_assuming, formula, fixed), also=assumption)


@cache
def _boards() -> list[Case]:
    rng, cases = Random(0), []
    for goal in (*goals(9), (1, 2, 3, 8, 0, 4, 7, 6, 5), *goals(16)):
        near = [board for board, _tile in Puzzle(goal).moves(goal)]
        far = [scrambled(rng, goal, moves) for moves in (2, 3, 5, 8, 12, 20, 40, 80)]
        cases += [(board, goal) for board in (*near, goal, *far)]
    return cases


MISPLACED = AnswerKey(
    judge.MISPLACED,
    misplaced,
    [
        *_with_assumptions(
            misplaced,
            (mistakes.BLANK_COUNTED, misplaced_with_blank),
            (mistakes.COUNTS_PLACED_TILES, lambda b, g: len(b) - 1 - misplaced(b, g)),
            (mistakes.COUNTS_PLACED_TILES, lambda b, g: len(b) - misplaced_with_blank(b, g)),
        )
    ],
    _boards,
)
MANHATTAN = AnswerKey(
    judge.MANHATTAN,
    manhattan,
    [
        *_with_assumptions(
            manhattan,
            (mistakes.BLANK_COUNTED, manhattan_with_blank),
            (mistakes.DISTANCE_ALONG_TUPLE, _along_tuple),
            (mistakes.SIGNED_DISTANCE, _summing(lambda down, across: down + across)),
            (mistakes.SIGNED_DISTANCE, _summing(lambda down, across: -down - across)),
            (mistakes.SIGNED_DISTANCE, _summing(lambda down, across: abs(down + across))),
            (mistakes.STRAIGHT_LINE_DISTANCE, _summing(math.hypot)),
            (mistakes.TILES_MOVE_DIAGONALLY, _summing(lambda *both: max(map(abs, both)))),
        )
    ],
    _boards,
)


def _on_grid(cost: Callable[[int, int, float], object]) -> Callable[[Cell, Cell, float], object]:
    """`cost` takes the shorter side, the longer side and the price of a diagonal move."""

    def distance(cell: Cell, goal: Cell, diagonal_cost: float) -> object:
        short, long = sorted(abs(a - b) for a, b in zip(cell, goal))
        return cost(short, long, diagonal_cost)

    return distance


_octile = _on_grid(lambda short, long, price: short * price + long - short)


def _only_one_way(sign: int, cell: Cell, goal: Cell, diagonal_cost: float) -> object:
    forward = all(sign * (b - a) >= 0 for a, b in zip(cell, goal))
    return _octile(cell, goal, diagonal_cost) if forward else ANYTHING


def _at_fixed_price(price: float, cell: Cell, goal: Cell, _diagonal_cost: float) -> object:
    return _octile(cell, goal, price)


def grid_cases() -> list[Case]:
    corners = [(1, 1), (0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (2, 2), (3, 5), (7, 2)]
    return [
        (*ends, cost)
        for row, column in corners
        for cost in DIAGONAL_COSTS
        for diagonal in (((0, 0), (row, column)), ((row, 0), (0, column)))
        for ends in (diagonal, diagonal[::-1])
    ]


GRID = AnswerKey(
    judge.GRID,
    _octile,
    [
        WrongFormula(mistakes.MANHATTAN_WITH_DIAGONALS, partial(_at_fixed_price, 2)),
        WrongFormula(
            mistakes.STRAIGHT_LINE_DISTANCE, _on_grid(lambda a, b, _price: math.hypot(a, b))
        ),
        WrongFormula(mistakes.DIAGONALS_CHARGED_TWICE, _on_grid(lambda a, b, price: a * price + b)),
        *(
            WrongFormula(mistakes.IGNORES_DIAGONAL_COST, partial(_at_fixed_price, price))
            for price in (1, 1.4, 1.41, 1.414, math.sqrt(2), 1.5)
        ),
        *(WrongFormula(mistakes.SIGNED_DISTANCE, partial(_only_one_way, sign)) for sign in (1, -1)),
    ],
    grid_cases,
)
