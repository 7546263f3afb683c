"""The right formulas, and the wrong ones that students write."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from random import Random

from grader.checking import Mistake
from searchkit.functions import Case
from searchkit.functions.diagnosing import ANYTHING
from searchlab.puzzle import Board, Puzzle
from searchvault.functions import AnswerKey, WrongFormula
from searchvault.puzzles import manhattan, misplaced, offsets, scrambled

from . import judge, judge_mistakes
from .judge import GOAL, Cell

Formula = Callable[[Board, Board], float]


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
    assumptions: list[tuple[Mistake, Board | None]] = [(judge_mistakes.ASSUMES_ONE_SIZE, None)]
    assumptions += [(judge_mistakes.ASSUMES_ONE_GOAL, fixed) for fixed in goals(9)]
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
            (judge_mistakes.BLANK_COUNTED, misplaced_with_blank),
            (judge_mistakes.COUNTS_PLACED_TILES, lambda b, g: len(b) - 1 - misplaced(b, g)),
            (judge_mistakes.COUNTS_PLACED_TILES, lambda b, g: len(b) - misplaced_with_blank(b, g)),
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
            (judge_mistakes.BLANK_COUNTED, manhattan_with_blank),
            (judge_mistakes.DISTANCE_ALONG_TUPLE, _along_tuple),
            (judge_mistakes.SIGNED_DISTANCE, _summing(lambda down, across: down + across)),
            (judge_mistakes.SIGNED_DISTANCE, _summing(lambda down, across: -down - across)),
            (judge_mistakes.SIGNED_DISTANCE, _summing(lambda down, across: abs(down + across))),
            (judge_mistakes.STRAIGHT_LINE_DISTANCE, _summing(math.hypot)),
            (judge_mistakes.TILES_MOVE_DIAGONALLY, _summing(lambda *both: max(map(abs, both)))),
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


def _signed(signs: tuple[int, ...], cell: Cell, goal: Cell, diagonal_cost: float) -> float:
    """The gap along each axis is multiplied by its sign, or is made positive if that is 0."""
    gaps = sorted(sign * (b - a) if sign else abs(b - a) for sign, a, b in zip(signs, cell, goal))
    return gaps[0] * diagonal_cost + gaps[1] - gaps[0]


def _at_fixed_price(price: float, cell: Cell, goal: Cell, _diagonal_cost: float) -> object:
    return _octile(cell, goal, price)


def grid_cases(corner: Cell, sides: Sequence[Cell], costs: Sequence[float]) -> list[Case]:
    """Both diagonals, in both directions, of each rectangle that has this top left corner."""
    top, left = corner
    return [
        (*ends, cost)
        for bottom, right in ((top + rows, left + columns) for rows, columns in sides)
        for cost in costs
        for diagonal in ((corner, (bottom, right)), ((bottom, left), (top, right)))
        for ends in dict.fromkeys((diagonal, diagonal[::-1]))
    ]


def _grid_probes() -> list[Case]:
    at_the_origin = grid_cases((0, 0), [(1, 1), (0, 1), (1, 0), (1, 2)], [1.5])
    return at_the_origin + grid_cases((1, 2), [(0, 0), (2, 1), (3, 5)], [1, 1.25, 2])


GRID = AnswerKey(
    judge.GRID,
    _octile,
    [
        WrongFormula(judge_mistakes.MANHATTAN_WITH_DIAGONALS, partial(_at_fixed_price, 2)),
        WrongFormula(
            judge_mistakes.STRAIGHT_LINE_DISTANCE, _on_grid(lambda a, b, _price: math.hypot(a, b))
        ),
        WrongFormula(
            judge_mistakes.DIAGONALS_CHARGED_TWICE, _on_grid(lambda a, b, price: a * price + b)
        ),
        *(
            WrongFormula(judge_mistakes.IGNORES_DIAGONAL_COST, partial(_at_fixed_price, price))
            for price in (1, 1.4, 1.41, 1.414, math.sqrt(2), 1.5)
        ),
        *(
            WrongFormula(judge_mistakes.SIGNED_DISTANCE, partial(_signed, signs))
            for signs in product((1, -1, 0), repeat=2)
            if any(signs)
        ),
    ],
    _grid_probes,
)
