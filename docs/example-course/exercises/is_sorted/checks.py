"""Public checks: students get this file in their handout."""

from grader.checking import Student, check

from .judge import expect_answer


@check(points=1)
def test_examples(student: Student) -> None:
    """Gives the statement's examples."""
    expect_answer(student, [3, 4, 9], True)
    expect_answer(student, [4, 3, 9], False)
