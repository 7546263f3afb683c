"""Fetch a heuristic's value on every board of the 8-puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from grader.checking import Evidence, Failure, Student, translator
from searchkit.functions import about, same_number, written, wrong_value
from searchlab.puzzle import Board
from searchvault.functions import AnswerKey
from searchvault.puzzles import GOAL, NEAR, eight_puzzle, on_every_board

from .judge import boards

_ = translator(__file__)

# The sandbox hands back what it has after this long, so a slow heuristic meets no time limit.
_SECONDS_A_CALL = 0.2
# Of the time that the exercise has left. The other sweeps and checks need the rest.
_SHARE_A_SWEEP = 1 / 3
_FEWEST_BOARDS = 5_000
_LARGEST_BATCH = 32_768


def batches(student: Student, name: str, *arguments: Any) -> Iterator[tuple[slice, list[Any]]]:
    """Runs of boards with their values, those nearest the goal first."""
    space, done, wanted = eight_puzzle(), 0, NEAR
    kept = student.seconds_left * (1 - _SHARE_A_SWEEP)
    while done < len(space):
        if done >= _FEWEST_BOARDS and student.seconds_left < kept:
            student.note(
                _("{name} is slow, so it was judged on a sample of the boards.", name=name)
            )
            return
        run = slice(done, min(done + wanted, len(space)))
        values = _some_values(student, name, run, arguments)
        yield slice(done, done + len(values)), values
        done += len(values)
        wanted = min(8 * len(values), _LARGEST_BATCH)


def values_on(student: Student, name: str, run: slice, *arguments: Any) -> list[Any]:
    values: list[Any] = []
    while (first := run.start + len(values)) < run.stop:
        values += _some_values(student, name, slice(first, run.stop), arguments)
    return values


def expect_everywhere(student: Student, key: AnswerKey) -> None:
    space, function = eight_puzzle(), key.function
    right = on_every_board(key.truth)
    with about(function.name):
        for run, values in batches(student, function.name, GOAL):
            if values == list(right[run]):
                continue
            for index, got in enumerate(values, run.start):
                if not same_number(got, right[index]):
                    told = function.evidence((space.board(index), GOAL), right[index], written(got))
                    raise Failure(wrong_value(function.name, got), evidence=told, example=told)


def _some_values(student: Student, name: str, run: slice, arguments: tuple[Any, ...]) -> list[Any]:
    space = eight_puzzle()
    packed = space.packed[9 * run.start : 9 * run.stop]
    outcome = student.attempt(
        "searchlab.drivers.bulk:sweep", name, packed, arguments, _SECONDS_A_CALL
    )
    values = outcome.record[: run.stop - run.start]
    if failure := outcome.failure:
        if failure.fault == "exception" and (index := run.start + len(values)) < len(space):
            failure.example = _crash_on(name, space.board(index), arguments) if index else None
        raise failure
    if not values:
        raise Failure(wrong_value(name, None))
    return values


def _crash_on(name: str, board: Board, arguments: tuple[Any, ...]) -> Evidence:
    told = boards(board, GOAL)
    told.text = _("{name} raises an exception on this board.", name=name)
    told.snippet = f"{name}({', '.join(map(repr, (board, *arguments)))})"
    return told
