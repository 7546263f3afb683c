from grader.checking import Student, check

from .judge import Run, expect
from .public_diagnosis import expect_small_cases


@check(points=1)
def test_examples(student: Student) -> None:
    """Gives the statement's two examples."""
    expect(student, Run(30, 4), Run(52, 5))


@check(points=1)
def test_larger_searches(student: Student) -> None:
    """Solves the equation for larger searches."""
    expect(student, Run(1000, 8), Run(111_110, 5), Run(1641, 24))


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student)
