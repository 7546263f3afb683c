"""Have a table built, compare it with known entries, and draw a view."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from math import perm
from typing import Any

from grader.checking import Evidence, Failure, Figure, Outcome, Student, show, translator
from searchkit.drawing import draw_puzzle
from searchkit.functions import Function, about, same_number, written
from searchlab.puzzle import BLANK, OTHER, Board, Puzzle, view

_ = translator(__file__)

Pattern = tuple[int, ...]
Table = dict[Board, int]
PLAIN, ADDITIVE = "pattern_table", "additive_table"
GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
EXAMPLE: Board = (5, 1, 3, 4, 0, 2, 7, 8, 6)
_CALLS_AN_ENTRY = 20


@dataclass(frozen=True)
class TableCase:
    """A table to build. The pattern leaves two tiles out, so every view can reach the goal's."""

    function: str
    start: Board
    goal: Board
    pattern: Pattern

    @property
    def size(self) -> int:
        return perm(len(self.goal), len(self.pattern) + 1)

    @property
    def goal_view(self) -> Board:
        return view(self.goal, self.pattern)

    @property
    def views(self) -> list[Board]:
        """Every way to place the blank and the pattern's tiles."""
        places, tiles = range(len(self.goal)), (BLANK, *self.pattern)
        held = (dict(zip(chosen, tiles)) for chosen in permutations(places, len(tiles)))
        return [tuple(tile.get(place, OTHER) for place in places) for tile in held]

    def build(self, student: Student) -> Outcome:
        given = (self.start, self.goal, self.pattern, _CALLS_AN_ENTRY * self.size)
        outcome = student.attempt("searchlab.drivers.patterns:build", self.function, *given)
        if outcome.failure and outcome.failure.fault == "stopped":
            message = _(
                "{name} was stopped: it called puzzle.moves more than {count} times for each "
                "entry of the table.",
                name=self.function,
                count=_CALLS_AN_ENTRY,
            )
            return replace(outcome, failure=Failure(message, fault="stopped"))
        return outcome

    def compare(self, table: Any, known: Mapping[Board, int]) -> Failure | None:
        """The first way in which the table differs from the `known` entries, simplest first."""
        name = self.function
        if not isinstance(table, dict):
            message = _("{name} must return a dict.", name=name)
            return Failure(message, evidence=self.evidence("isinstance(table, dict)", show(table)))
        for seen, cost in known.items():
            if not same_number(table.get(seen), cost):
                got = written(table[seen]) if seen in table else _("no entry")
                told = self.evidence(f"table.get({seen}) == {cost}", got, str(cost))
                told.figures.insert(0, draw_view(seen, _("The view that is looked up.")))
                if seen in table:
                    return Failure(
                        _("{name} gives a view the wrong cost.", name=name), evidence=told
                    )
                message = _("The table of {name} lacks some of the views.", name=name)
                if stranger := [key for key in table if not self.is_view(key)][:1]:
                    told.text += " " + _("Your key {key} is not a view.", key=show(*stranger))
                return Failure(message, evidence=told)
        if len(table) != self.size:
            told = self.evidence(f"len(table) == {self.size}", str(len(table)), str(self.size))
            message = _("The table of {name} has the wrong number of entries.", name=name)
            return Failure(message, evidence=told)
        return None

    def is_view(self, key: object) -> bool:
        wanted = self.goal_view
        return isinstance(key, tuple) and len(key) == len(wanted) and set(key) == set(wanted)

    def evidence(self, assertion: str, got: str = "", expected: str = "") -> Evidence:
        lines = [
            "from searchlab.puzzle import Puzzle\n",
            f"puzzle = {Puzzle(self.start, self.goal)}",
            f"table = {self.function}(puzzle, {self.pattern})",
            f"assert {assertion}",
        ]
        return Evidence(
            _("{name} for the pattern {pattern}.", name=self.function, pattern=self.pattern),
            expected,
            got,
            [draw_view(self.goal_view, _("The goal's view."))],
            snippet="\n".join(lines),
        )


def expect_table(student: Student, case: TableCase, known: Mapping[Board, int]) -> None:
    outcome = case.build(student)
    with about(case.function):
        if failure := outcome.failure or case.compare(outcome.value, known):
            raise failure


def draw_view(seen: Board, caption: str) -> Figure:
    return draw_puzzle([None if tile == OTHER else tile for tile in seen], caption)


def _lookups(
    board: Board, patterns: Sequence[Pattern], tables: Sequence[dict[Board, int]], additive: bool
) -> Evidence:
    figures = [draw_puzzle(board, _("The board."))]
    for pattern, table in zip(patterns, tables):
        seen = view(board, pattern)
        caption = _("Pattern {pattern}: its entry is {cost}.", pattern=pattern, cost=table[seen])
        figures.append(draw_view(seen, caption))
    text = _("The tables come from {name}.", name=ADDITIVE if additive else PLAIN)
    return Evidence(text, figures=figures)


ESTIMATE = Function("pattern_estimate", ("board", "patterns", "tables", "additive"), _lookups)
