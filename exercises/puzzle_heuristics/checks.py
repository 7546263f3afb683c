from typing import Any

from grader.checking import Failure, Student, check, translator
from searchkit.functions import about, expect_values, is_number
from searchkit.functions.diagnosing import expect_small_cases

from .judge import (
    EXAMPLE,
    GOAL,
    GRID,
    MANHATTAN,
    MISPLACED,
    OWN,
    bad_estimate,
    is_admissible,
    not_admissible,
)
from .public_diagnosis import small_cases

_ = translator(__file__)

ONE_MOVE = (1, 2, 3, 4, 5, 0, 7, 8, 6)
HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)
CASES = [(board, GOAL) for board in (GOAL, ONE_MOVE, EXAMPLE, HARDEST)]
DISTANCES = (0, 1, 6, 21)
DEPTHS = (0, 1, 12, 31)


@check(points=1)
def test_misplaced_examples(student: Student) -> None:
    """Counts the misplaced tiles of four boards."""
    expect_values(student, MISPLACED, zip(CASES, (0, 1, 4, 7)))


@check(points=1)
def test_manhattan_examples(student: Student) -> None:
    """Finds the Manhattan distance of four boards."""
    expect_values(student, MANHATTAN, zip(CASES, DISTANCES))


@check(points=1)
def test_grid_examples(student: Student) -> None:
    """Finds the distance along a row, along a diagonal and in between."""
    cases = [((0, 0), goal, 1.5) for goal in ((0, 0), (0, 3), (2, 2), (2, 5))]
    expect_values(student, GRID, zip(cases, (0, 3, 3, 6)))


@check(points=1)
def test_own_examples(student: Student) -> None:
    """Your own heuristic is admissible on four boards, and not constant."""
    with about(OWN):
        values = [student.call(OWN, board) for board, _goal in CASES]
        for (board, _goal), depth, value in zip(CASES, DEPTHS, values):
            if not is_admissible(value, depth) and not is_inherited(student, values):
                raise Failure(not_admissible(value), evidence=bad_estimate(board, depth, value))
        if max(values) - min(values) < 1:
            raise Failure(_("my_heuristic hardly tells the goal from a board 31 moves away."))


def is_inherited(student: Student, values: list[Any]) -> bool:
    """Whether a mistake in manhattan_distance, which has its own checks, is all that is wrong."""
    theirs = [student.attempt(None, MANHATTAN.name, *case).value for case in CASES]
    return all(map(is_number, [*values, *theirs])) and all(
        is_admissible(value - wrong + right, depth)
        for value, wrong, right, depth in zip(values, theirs, DISTANCES, DEPTHS)
    )


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student, *small_cases())
