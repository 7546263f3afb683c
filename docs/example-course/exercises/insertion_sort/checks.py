"""Public checks: students get this file in their handout."""

from grader.checking import Student, check

from .judge import expect_sorted


@check(points=1)
def test_three_cards(student: Student) -> None:
    """Sorts three cards."""
    expect_sorted(student, [9, 4, 3])
