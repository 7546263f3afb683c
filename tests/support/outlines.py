"""What must be the same in a reference solution's result, whichever host runs it."""

from contextlib import contextmanager

from grader.authoring.samples import identity
from grader.course.editions import stamp_of
from grader.grading import Grader
from tests.sandbox.hosts import running_on
from tests.support.course import COURSE, source

STUDENT = "sample-001"


@contextmanager
def grader_on(host, assignment):
    with running_on(host), Grader(COURSE, assignment) as grader:
        assert grader.sandbox.isolation.startswith(host)
        yield grader


def outline(result):
    assert result.status == "graded", result.staff_notes
    (exercise,) = result.exercises
    return {
        "score": (result.score, result.flags, result.staff_notes),
        "checks": [check.status for check in exercise.checks],
        "mistake": exercise.mistakes[:1],
        "line": [(each.line, each.verified) for each in exercise.suspects[:1]],
    }


def outlines(host, exercise_id, names):
    with grader_on(host, COURSE.select(exercises=[exercise_id])) as grader:
        first = identity(STUDENT, stamp_of(grader.assignment))
        cells = ([first, source(exercise_id, name, STUDENT)] for name in names)
        return [outline(grader.grade_cells(each, "homework.ipynb", STUDENT)) for each in cells]
