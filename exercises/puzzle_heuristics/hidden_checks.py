import math
from random import Random

from grader.checking import Student, check
from searchkit.functions import Case
from searchvault.puzzles import scrambled

from .formulas import GRID, MANHATTAN, MISPLACED, goals, grid_cases
from .own import expect_better_than_manhattan
from .sweeping import expect_everywhere


def other_puzzles() -> list[Case]:
    rng = Random(1)
    return [
        (scrambled(rng, goal, moves), goal)
        for size in (9, 16)
        for goal in (*goals(size), tuple(rng.sample(range(size), size)))
        for moves in (0, 1, 2, 7, 30, 61)
    ]


@check(points=1, depends_on=["misplaced_tiles"])
def test_misplaced_on_every_board(student: Student) -> None:
    """Counts the misplaced tiles of all 181,440 boards."""
    expect_everywhere(student, MISPLACED)


@check(points=1)
def test_misplaced_on_other_puzzles(student: Student) -> None:
    """Counts misplaced tiles for other goals, and on 4 × 4 boards."""
    MISPLACED.expect(student, other_puzzles())


@check(points=2, depends_on=["manhattan_distance"])
def test_manhattan_on_every_board(student: Student) -> None:
    """Finds the Manhattan distance of all 181,440 boards."""
    expect_everywhere(student, MANHATTAN)


@check(points=1)
def test_manhattan_on_other_puzzles(student: Student) -> None:
    """Finds Manhattan distances for other goals, and on 4 × 4 boards."""
    MANHATTAN.expect(student, other_puzzles())


@check(points=4, depends_on=["my_heuristic", "manhattan_distance"])
def test_own_on_every_board(student: Student) -> None:
    """Your own heuristic is admissible on all 181,440 boards, and better than Manhattan."""
    expect_better_than_manhattan(student)


@check(points=2)
def test_grid_in_every_direction(student: Student) -> None:
    """Finds grid distances in every direction, whatever a diagonal move costs."""
    sides = [(0, 0), (0, 3), (4, 0), (2, 2), (2, 3), (7, 2), (17, 31)]
    costs = (1, 1.17, math.sqrt(2), 2)
    GRID.expect(student, grid_cases((0, 5), sides, costs) + grid_cases((6, 0), sides, costs))
