from random import Random

from grader.checking import Student, check

from .estimates import ESTIMATE, cases_for, far_boards
from .judge import ADDITIVE, PLAIN
from .tables import LARGE, SMALL, expect_tables


@check(points=3)
def test_tables(student: Student, rng: Random) -> None:
    """Gets every entry right, for other goals, patterns and sizes, within the budget."""
    expect_tables(student, PLAIN, rng, [*SMALL, *LARGE])


@check(points=4)
def test_additive_tables(student: Student, rng: Random) -> None:
    """Gets every entry of the additive tables right, within the budget."""
    expect_tables(student, ADDITIVE, rng, [*SMALL, *LARGE])


@check(points=3)
def test_estimates(student: Student) -> None:
    """Adds entries exactly when the sum is sure to be admissible."""
    ESTIMATE.expect(student, cases_for(far_boards(Random(1), 8)))
