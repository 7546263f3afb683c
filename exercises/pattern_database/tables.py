"""The right tables, and what a wrong one says about its builder."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from grader.checking import Failure, Finding, Mistake, Outcome, Student
from searchkit.functions import is_number
from searchlab.puzzle import BLANK, OTHER, Board, Puzzle, view
from searchvault.puzzles import scrambled

from . import mistakes
from .judge import ADDITIVE, GOAL, Pattern, TableCase, expect_table

Table = dict[Board, int]
# What a move costs: that of a pattern's tile, and that of another.
Prices = tuple[int, int]
EVERY_MOVE, OWN_MOVES, OTHER_MOVES = (1, 1), (1, 0), (0, 1)

SMALL: list[tuple[Board, Pattern]] = [((1, 2, 3, 0), (1,)), (GOAL, (5,)), (GOAL, (2, 6))]
LARGE: list[tuple[Board, Pattern]] = [(GOAL, (3, 1, 5)), (tuple(range(16)), (6,))]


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
    """Only the tiles' numbers are personal, so every student meets the same traps."""
    for goal, pattern in wanted:
        # OTHER is the index -1, and so stays itself.
        renamed = [BLANK, *rng.sample(range(1, len(goal)), len(goal) - 1), OTHER].__getitem__
        right = distances(view(goal, pattern), prices_of(function))
        own_goal = tuple(map(renamed, goal))
        case = TableCase(
            function, scrambled(rng, own_goal, 9), own_goal, tuple(map(renamed, pattern))
        )
        expect_table(student, case, {tuple(map(renamed, v)): cost for v, cost in right.items()})


def explain_table(student: Student, function: str, failures: Sequence[Failure]) -> Finding:
    for goal, pattern in [*SMALL, *LARGE]:
        case = TableCase(function, scrambled(Random(0), goal, 5), goal, pattern)
        right = distances(case.goal_view, prices_of(function))
        outcome = case.build(student)
        if outcome.failure:
            return Finding(_why_stopped(outcome), failures)
        if failure := case.compare(outcome.value, right):
            table = outcome.value if isinstance(outcome.value, dict) else {}
            return Finding(next(_mistakes_in(case, table, right), None), failures, failure.evidence)
    return Finding(None, failures)


def _why_stopped(outcome: Outcome) -> Mistake | None:
    match outcome.record:
        case [tuple() | list() as board]:
            return mistakes.REPEATS_WORK if OTHER in board else mistakes.SEARCHES_WHOLE_PUZZLE
    return None


def _mistakes_in(case: TableCase, table: dict[Any, Any], right: Table) -> Iterator[Mistake]:
    if not table or not all(map(is_number, table.values())):
        return
    home, prices = case.goal_view, prices_of(case.function)
    if all(isinstance(key, tuple) and set(key) == set(case.goal) for key in table):
        yield mistakes.SEARCHES_WHOLE_PUZZLE
    if all(isinstance(key, tuple) and set(key) == {*case.pattern, OTHER} for key in table):
        yield mistakes.BLANK_LEFT_OUT
    if table == distances(view(case.start, case.pattern), prices):
        yield mistakes.BUILT_FROM_START
    if table == distances(home, EVERY_MOVE):
        yield mistakes.COUNTS_EVERY_MOVE
    if table in (distances(home, OWN_MOVES), distances(home, OTHER_MOVES)):
        yield mistakes.COUNTS_TOO_FEW_MOVES
    if table | {home: 0} == right or table == {seen: cost + 1 for seen, cost in right.items()}:
        yield mistakes.GOAL_ENTRY_WRONG
    if table.keys() == right.keys() and table[home] == 0 and _follows_routes(table, home, prices):
        yield mistakes.IGNORES_CHEAPER_ROUTE


def _follows_routes(table: Table, home: Board, prices: Prices) -> bool:
    """Whether every entry is the cost of some route from the goal, if not of the cheapest."""
    puzzle, reached, queue = Puzzle(home), {home}, [home]
    for seen in queue:
        for after, tile in puzzle.moves(seen):
            if after not in reached and table[after] == table[seen] + prices[tile == OTHER]:
                reached.add(after)
                queue.append(after)
    return len(reached) == len(table)
