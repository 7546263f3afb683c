"""What a wrong table says about its builder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from grader.checking import Failure, Finding, Mistake, Outcome, Student
from searchkit.functions import concerning, is_number
from searchkit.functions.diagnosing import merged
from searchkit.recordings import Recording, left_to_the_diagnosis, recording_beside
from searchkit.search.paths import reachable
from searchlab import Graph
from searchlab.puzzle import OTHER, Puzzle

from . import judge_mistakes as mistakes
from .judge import ADDITIVE, PLAIN, Table, TableCase, expect_table


def expect_small_cases(student: Student) -> None:
    with left_to_the_diagnosis():
        for function in list(filter(student.has, (PLAIN, ADDITIVE))) or [PLAIN]:
            for case, right in _known_tables(function):
                expect_table(student, case, right)


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return merged(
        [
            _explain(student, function, own)
            for function in (PLAIN, ADDITIVE)
            if (own := concerning(function, failures))
        ]
    )


def _recording(function: str) -> Recording:
    return recording_beside(__file__, function, mistakes)


def _known_tables(function: str) -> Iterator[tuple[TableCase, Table]]:
    recording = _recording(function)
    for given, costs in zip(recording.cases, recording.right):
        case = TableCase(function, *given)
        yield case, dict(zip(case.views, costs))


def _explain(student: Student, function: str, failures: Sequence[Failure]) -> Finding:
    for index, (case, right) in enumerate(_known_tables(function)):
        outcome = case.build(student)
        if outcome.failure:
            return Finding(_why_stopped(outcome), failures)
        if failure := case.compare(outcome.value, dict(sorted(right.items(), key=lambda e: e[1]))):
            table = outcome.value if isinstance(outcome.value, dict) else {}
            mistake = next(_mistakes_in(case, index, table, right), None)
            return Finding(mistake, failures, failure.evidence)
    return Finding(None, failures)


def _why_stopped(outcome: Outcome) -> Mistake | None:
    match outcome.record:
        case [tuple() | list() as board]:
            return mistakes.REPEATS_WORK if OTHER in board else mistakes.SEARCHES_WHOLE_PUZZLE
    return None


def _mistakes_in(
    case: TableCase, index: int, table: dict[Any, Any], right: Table
) -> Iterator[Mistake]:
    if not table or not all(map(is_number, table.values())):
        return
    home = case.goal_view
    if all(isinstance(key, tuple) and set(key) == set(case.goal) for key in table):
        yield mistakes.SEARCHES_WHOLE_PUZZLE
    if all(isinstance(key, tuple) and set(key) == {*case.pattern, OTHER} for key in table):
        yield mistakes.BLANK_LEFT_OUT
    for (mistake,), costs in _recording(case.function).wrong:
        if table == dict(zip(right, costs[index])):
            yield mistake
    if table | {home: 0} == right or table == {seen: cost + 1 for seen, cost in right.items()}:
        yield mistakes.GOAL_ENTRY_WRONG
    if table.keys() == right.keys() and table[home] == 0 and _follows_routes(case, table):
        yield mistakes.IGNORES_CHEAPER_ROUTE


def _follows_routes(case: TableCase, table: Table) -> bool:
    """Whether every entry is the cost of some route from the goal, if not of the cheapest."""
    puzzle, home = Puzzle(case.goal), case.goal_view
    steps = [
        (seen, after, 1)
        for seen in table
        for after, tile in puzzle.moves(seen)
        if table[after] - table[seen] == (case.function == PLAIN or tile != OTHER)
    ]
    return len(reachable(Graph(steps, home, {home}))) == len(table)
