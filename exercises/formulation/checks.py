from grader.checking import Student, check
from searchkit.functions import expect_values

from .judge import PUZZLE_ACTIONS, PUZZLE_RESULT, QUEENS_SUCCESSORS
from .judge_robot import EXAMPLE, Walk, expect_walks
from .public_diagnosis import expect_small_cases

CORNER = (1, 2, 3, 4, 5, 6, 7, 8, 0)
SIDE = (1, 2, 3, 4, 5, 0, 7, 8, 6)


@check(points=1)
def test_puzzle_examples(student: Student) -> None:
    """Moves the blank of two boards."""
    actions = [((CORNER,), ["up", "left"]), ((SIDE,), ["up", "down", "left"])]
    expect_values(student, PUZZLE_ACTIONS, actions)
    expect_values(student, PUZZLE_RESULT, [((CORNER, "up"), SIDE), ((SIDE, "down"), CORNER)])


@check(points=1)
def test_queens_examples(student: Student) -> None:
    """Adds a queen to an empty board, a board with one queen and a full one."""
    known = [(((), 2), [(0,), (1,)]), (((0,), 4), [(0, 2), (0, 3)]), (((1, 3, 0, 2), 4), [])]
    expect_values(student, QUEENS_SUCCESSORS, known)


@check(points=1)
def test_robot_example(student: Student) -> None:
    """Fetches the key on the statement's plan, and leaves by the door."""
    actions = ("down", "right", "right", "left", "left", "down", "down")
    events = [(cost, False) for cost in (0, None, 3, 1, 3, 1, 1)]
    expect_walks(student, [Walk(EXAMPLE, actions, [*events, (1, True)])], "cost", "goal")


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student)
