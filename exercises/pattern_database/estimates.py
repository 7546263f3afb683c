"""When entries may be added, and the wrong rules that students apply."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from random import Random

from searchkit.functions import Case
from searchlab.puzzle import Board, Puzzle, view
from searchvault.functions import AnswerKey, WrongFormula
from searchvault.puzzles import scrambled

from . import judge, mistakes
from .judge import GOAL, Pattern, Table
from .tables import EVERY_MOVE, OWN_MOVES, distances

_COLLECTIONS: list[list[Pattern]] = [
    [(6,), (5,)],
    [(6,), (5, 6)],
    [(5, 6)],
    [(5, 6), (2,), (6, 8)],
    [(2,), (5, 6), (6, 8)],
    [(2,), (6, 8), (5,)],
    [(6,), (6,)],
]


def cases_for(boards: Iterable[Board]) -> list[Case]:
    return [
        (board, patterns, [_entry(board, pattern, additive) for pattern in patterns], additive)
        for board in boards
        for patterns in _COLLECTIONS
        for additive in (True, False)
    ]


def far_boards(rng: Random, count: int) -> list[Board]:
    """Boards on which no entry is 0, so that a sum is never the largest entry too."""
    found: list[Board] = []
    while len(found) < count:
        board = scrambled(rng, GOAL, rng.randint(20, 40))
        if all(board.index(tile) != GOAL.index(tile) for tile in (2, 5, 6, 8)):
            found.append(board)
    return found


def _entry(board: Board, pattern: Pattern, additive: bool) -> Table:
    table = distances(view(GOAL, pattern), OWN_MOVES if additive else EVERY_MOVE)
    return {view(board, pattern): table[view(board, pattern)]}


def _adding_if(rule: Callable[[list[Pattern], bool], bool]) -> Callable[..., int]:
    def estimate(board: Board, patterns: list[Pattern], tables: list[Table], additive: bool) -> int:
        entries = [table[view(board, pattern)] for pattern, table in zip(patterns, tables)]
        return sum(entries) if rule(patterns, additive) else max(entries)

    return estimate


def _apart(pairs: Iterable[Sequence[Pattern]]) -> bool:
    return all(set(first).isdisjoint(second) for first, second in pairs)


def _probes() -> list[Case]:
    near = [board for board, _tile in Puzzle(GOAL).moves(GOAL)]
    return cases_for([*near, (1, 2, 3, 4, 0, 5, 7, 8, 6), *far_boards(Random(0), 3)])


ESTIMATE = AnswerKey(
    judge.ESTIMATE,
    _adding_if(lambda patterns, additive: additive and _apart(combinations(patterns, 2))),
    [
        WrongFormula(mistake, _adding_if(rule))
        for mistake, rule in (
            (mistakes.NEVER_ADDS, lambda _each, _additive: False),
            (mistakes.ADDS_PLAIN_TABLES, lambda _each, _additive: True),
            (mistakes.ADDS_PLAIN_TABLES, lambda each, _additive: _apart(combinations(each, 2))),
            (mistakes.ADDS_OVERLAPPING_PATTERNS, lambda _each, additive: additive),
            (mistakes.ADDS_OVERLAPPING_PATTERNS, lambda p, add: add and _apart(pairwise(p))),
            (mistakes.ADDS_OVERLAPPING_PATTERNS, lambda p, add: add and _apart(pairwise(p[:2]))),
            (
                mistakes.ADDS_OVERLAPPING_PATTERNS,
                lambda each, additive: additive and not set(each[0]).intersection(*each[1:]),
            ),
        )
    ],
    _probes,
)
