"""What the functions of plain data return, when they are right and with each mistake."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from math import factorial
from random import Random

from grader.checking import Student
from searchkit.functions import Case
from searchkit.functions.diagnosing import ANYTHING
from searchlab.puzzle import Board
from searchvault.functions import AnswerKey, WrongFormula

from . import judge, judge_mistakes, mistakes

Rows = tuple[int, ...]
Compass = dict[str, tuple[int, int]]
COMPASS: Compass = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
OPPOSITE: Compass = {action: (-down, -right) for action, (down, right) in COMPASS.items()}
SWAPPED: Compass = {action: (right, down) for action, (down, right) in COMPASS.items()}
_RECOUNTED_BOARD = 5


def boards() -> list[Board]:
    """Nine random boards, one for each place of the blank."""
    drawn = [Random(place).sample(range(1, 9), 8) for place in range(9)]
    return [(*tiles[:place], 0, *tiles[place:]) for place, tiles in enumerate(drawn)]


def actions(board: Board, compass: Compass = COMPASS) -> list[str]:
    row, column = divmod(board.index(0), 3)
    return [a for a, (dr, dc) in compass.items() if 0 <= row + dr < 3 and 0 <= column + dc < 3]


def _wrapping_actions(board: Board) -> list[str]:
    return [a for a, (dr, dc) in COMPASS.items() if 0 <= board.index(0) + 3 * dr + dc < 9]


def result(board: Board, action: str, compass: Compass = COMPASS) -> object:
    if action not in actions(board, compass):
        return ANYTHING
    down, right = compass[action]
    moved = board[board.index(0) + 3 * down + right]
    return tuple({0: moved, moved: 0}.get(tile, tile) for tile in board)


def moves(given: Sequence[Board]) -> list[Case]:
    return [(board, action) for board in given for action in actions(board)]


def _attacks(rise: int, distance: int) -> bool:
    return abs(rise) in (0, distance)


def successors(rows: Rows, n: int, attacks: Callable[[int, int], bool] = _attacks) -> list[Rows]:
    return [
        (*rows, row)
        for row in range(n)
        if not any(attacks(row - other, len(rows) - column) for column, other in enumerate(rows))
    ]


def _wrong_successors(rows: Rows, n: int, attacks: Callable[[int, int], bool]) -> object:
    """A right test of attacks also refuses a queen beyond the last column. A wrong one may not."""
    return successors(rows, n, attacks) if len(rows) < n else ANYTHING


@cache
def placements(n: int) -> list[Rows]:
    states: list[Rows] = [()]
    for rows in states:
        states += successors(rows, n)
    return states


def queens_cases(*sizes: int) -> list[Case]:
    return [(rows, n) for n in sizes for rows in placements(n)]


def miscount_is_inherited(student: Student) -> bool:
    """Whether queens_size rightly counts what a wrong queens_successors, paid for, gives it."""
    n = _RECOUNTED_BOARD
    level: list[object] = [()]
    count = 0
    for _column in range(n + 1):
        count += len(level)
        cases = [(rows, n) for rows in level[: n**n]]
        outcome = student.attempt("searchlab.drivers.bulk:each", "queens_successors", cases)
        if outcome.failure or not all(isinstance(e, list | tuple | set) for e in outcome.record):
            return False
        level = [rows for children in outcome.record for rows in children]
    said = student.attempt(None, "queens_size", n).value
    return count != len(placements(n)) and judge.QUEENS_SIZE.same(said, count)


_PROBES = [(*range(1, place + 1), 0, *range(place + 1, 9)) for place in range(9)]
_WRONG_COMPASSES = (
    (judge_mistakes.MOVES_THE_TILE, OPPOSITE),
    (judge_mistakes.ROWS_AND_COLUMNS_SWAPPED, SWAPPED),
)
ACTIONS = AnswerKey(
    judge.PUZZLE_ACTIONS,
    actions,
    [
        WrongFormula(judge_mistakes.WRAPS_ROUND_EDGES, _wrapping_actions),
        *(
            WrongFormula(mistake, partial(actions, compass=wrong))
            for mistake, wrong in _WRONG_COMPASSES
        ),
    ],
    lambda: [(board,) for board in _PROBES],
)
RESULT = AnswerKey(
    judge.PUZZLE_RESULT,
    result,
    [WrongFormula(mistake, partial(result, compass=wrong)) for mistake, wrong in _WRONG_COMPASSES],
    lambda: moves(_PROBES),
)
SUCCESSORS = AnswerKey(
    judge.QUEENS_SUCCESSORS,
    successors,
    [
        WrongFormula(mistake, partial(_wrong_successors, attacks=attacks))
        for mistake, attacks in (
            (judge_mistakes.IGNORES_DIAGONALS, lambda rise, far: rise == 0),
            (judge_mistakes.IGNORES_DIAGONALS, lambda rise, far: rise in (0, far)),
            (judge_mistakes.IGNORES_DIAGONALS, lambda rise, far: rise in (0, -far)),
            (judge_mistakes.IGNORES_ROWS, lambda rise, far: abs(rise) == far),
            (judge_mistakes.CHECKS_LAST_QUEEN_ONLY, lambda rise, far: far == 1 and abs(rise) <= 1),
            (
                judge_mistakes.CHECKS_LAST_QUEEN_ONLY,
                lambda rise, far: not rise or far == abs(rise) == 1,
            ),
        )
    ],
    lambda: queens_cases(3, 4, 5),
)
BOARDS = AnswerKey(
    judge.PUZZLE_SIZE,
    lambda width: factorial(width**2) // 2,
    [WrongFormula(mistakes.COUNTS_UNREACHABLE_BOARDS, lambda width: factorial(width**2))],
    lambda: [(2,), (3,)],
)
PLACEMENTS = AnswerKey(
    judge.QUEENS_SIZE,
    lambda n: len(placements(n)),
    [
        WrongFormula(mistakes.FORGETS_EMPTY_BOARD, lambda n: len(placements(n)) - 1),
        WrongFormula(
            mistakes.COUNTS_FULL_BOARDS, lambda n: sum(len(r) == n for r in placements(n))
        ),
        WrongFormula(mistakes.COUNTS_FULL_BOARDS, lambda n: n**n),
    ],
    lambda: [(n,) for n in range(1, 6)],
)
HOLDINGS = AnswerKey(
    judge.ROBOT_SIZE,
    lambda cells, keys: cells * 2**keys,
    [
        WrongFormula(mistakes.MISCOUNTS_KEY_SETS, lambda cells, keys: cells * keys),
        WrongFormula(mistakes.MISCOUNTS_KEY_SETS, lambda cells, keys: cells * (keys + 1)),
        WrongFormula(mistakes.MISCOUNTS_KEY_SETS, lambda cells, keys: cells * 2 * keys),
        WrongFormula(mistakes.MISCOUNTS_KEY_SETS, lambda cells, keys: cells * keys**2),
    ],
    lambda: [(3, keys) for keys in (1, 2, 3, 0)],
)
KEYS = (ACTIONS, RESULT, SUCCESSORS, BOARDS, PLACEMENTS, HOLDINGS)
