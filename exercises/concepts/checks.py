from pathlib import Path

from grader.checking import Student, check
from searchkit.quiz import expect_readable


@check(points=0, personal=True)
def test_readable(student: Student) -> None:
    """Every question has an answer that can be read."""
    expect_readable(Path(__file__).parent, student)
