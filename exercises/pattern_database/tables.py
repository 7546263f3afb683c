"""The right tables, and what a wrong one says about its builder."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from grader.checking import Student
from searchkit.recordings import Recording
from searchlab.puzzle import OTHER, Board, Puzzle, view
from searchvault.puzzles import scrambled

from . import judge_mistakes as mistakes
from .judge import ADDITIVE, GOAL, Pattern, Table, TableCase, expect_table

# What a move costs: that of a pattern's tile, and that of another.
Prices = tuple[int, int]
EVERY_MOVE, OWN_MOVES, OTHER_MOVES = (1, 1), (1, 0), (0, 1)

_SPIRAL: Board = (1, 2, 3, 8, 0, 4, 7, 6, 5)
_PROBES: list[tuple[Board, Pattern]] = [((1, 2, 3, 0), (2,)), (GOAL, (4,)), (GOAL, (1, 3))]
_PROBES += [((*range(1, 16), 0), (11,))]
SMALL: list[tuple[Board, Pattern]] = [
    ((3, 1, 2, 0), (1,)),
    (GOAL, (8,)),
    (_SPIRAL, (5,)),
    (_SPIRAL, (2, 6)),
]
LARGE: list[tuple[Board, Pattern]] = [
    ((7, 4, 1, 8, 5, 2, 3, 6, 0), (3, 1, 5)),
    (tuple(range(16)), (6,)),
]


@lru_cache(maxsize=32)
def distances(source: Board, prices: Prices) -> Table:
    """The cost of every view from `source`, cheapest first."""
    puzzle, frontier = Puzzle(source), deque([(source, 0)])
    table: Table = {}
    while frontier:
        seen, cost = frontier.popleft()
        if seen not in table:
            table[seen] = cost
            for after, tile in puzzle.moves(seen):
                if after not in table:
                    price = prices[tile == OTHER]
                    (frontier.append if price else frontier.appendleft)((after, cost + price))
    return table


def prices_of(function: str) -> Prices:
    return OWN_MOVES if function == ADDITIVE else EVERY_MOVE


def expect_tables(
    student: Student, function: str, rng: Random, wanted: Sequence[tuple[Board, Pattern]]
) -> None:
    """Only the start is personal, so every student meets the same traps."""
    for goal, pattern in wanted:
        case = TableCase(function, scrambled(rng, goal, 9), goal, pattern)
        expect_table(student, case, distances(case.goal_view, prices_of(function)))


def recording(function: str) -> Recording:
    """Each result has a table's costs, in the order of the case's views."""
    cases = [TableCase(function, scrambled(Random(0), g, 5), g, pattern) for g, pattern in _PROBES]
    own = prices_of(function)

    def costs(prices: Prices, from_start: bool = False) -> list[list[int]]:
        sources = (view(each.start if from_start else each.goal, each.pattern) for each in cases)
        tables = (distances(source, prices) for source in sources)
        return [[table[seen] for seen in case.views] for case, table in zip(cases, tables)]

    wrong = [([mistakes.BUILT_FROM_START], costs(own, from_start=True))]
    wrong += [
        (
            [mistakes.COUNTS_EVERY_MOVE if each == EVERY_MOVE else mistakes.COUNTS_TOO_FEW_MOVES],
            costs(each),
        )
        for each in (EVERY_MOVE, OWN_MOVES, OTHER_MOVES)
        if each != own
    ]
    return Recording([(each.start, each.goal, each.pattern) for each in cases], costs(own), wrong)
