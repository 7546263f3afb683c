from grader.checking import Student, check
from searchkit.functions import expect_values
from searchlab.puzzle import view

from .judge import ADDITIVE, ESTIMATE, EXAMPLE, GOAL, PLAIN, TableCase, expect_table
from .public_diagnosis import expect_small_cases

PATTERN = (1, 2)
VIEWS = [view(board, PATTERN) for board in (GOAL, (1, 2, 3, 4, 5, 0, 7, 8, 6), EXAMPLE)]


@check(points=2)
def test_table_example(student: Student) -> None:
    """Builds the table of the statement's example."""
    expect_table(student, TableCase(PLAIN, EXAMPLE, GOAL, PATTERN), dict(zip(VIEWS, (0, 1, 10))))


@check(points=2)
def test_additive_example(student: Student) -> None:
    """Builds the additive table of the statement's example."""
    expect_table(student, TableCase(ADDITIVE, EXAMPLE, GOAL, PATTERN), dict(zip(VIEWS, (0, 0, 3))))


@check(points=1)
def test_estimate_example(student: Student) -> None:
    """Looks a board up in one table, and in two additive ones."""
    first, second = {view(EXAMPLE, PATTERN): 3}, {view(EXAMPLE, (6,)): 1}
    cases = [
        (EXAMPLE, [PATTERN], [first], True),
        (EXAMPLE, [PATTERN, (6,)], [first, second], True),
    ]
    expect_values(student, ESTIMATE, zip(cases, (3, 4)))


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student)
