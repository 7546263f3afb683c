"""The example course, whose `bubble_pass` has a personal question and a written answer.

With `is_sorted`, the checks give 6 points, and the written answer 2 more.
"""

from contextlib import closing
from pathlib import Path

import pytest

from grader.course import Course
from grader.course.solutions import source_of
from tests.support.classroom import InProcess

SORTING = Course(Path(__file__).parents[2] / "docs/example-course")
# These pick different lists.
ONE, TWO = "sample-001", "sample-002"
RUBRIC = "The last value left needs no pass."


def solved(student, declared=None, exercises=("is_sorted", "bubble_pass")):
    """Right answers to this student's questions."""
    parts = [
        source_of(
            SORTING, SORTING.exercise(each), SORTING.reference_dir / each / "solution.py", student
        )
        for each in exercises
    ]
    return "\n".join([f"STUDENT_ID = {student if declared is None else declared!r}", *parts])


def guessed(student, answer):
    return f"{solved(student)}\nafter_one_pass = {answer}\n"


@pytest.fixture(scope="module")
def sorting():
    with closing(InProcess(SORTING, ("is_sorted", "bubble_pass"))) as opened:
        yield opened
