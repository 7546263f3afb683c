from grader.checking import Student, check
from searchkit.functions import expect_values

from .judge import FRONT, KNEE, ROAD_SWEEP, Point, expect_knees
from .public_diagnosis import expect_small_cases

POINTS: list[Point] = [(1, 400, 1.0), (2, 100, 1.05), (3, 120, 1.1), (5, 50, 1.4)]
ON_FRONT = [POINTS[0], POINTS[1], POINTS[3]]


@check(points=1)
def test_sweep_example(student: Student) -> None:
    """Sweeps three weights on the road map."""
    ROAD_SWEEP.expect(student)


@check(points=1)
def test_front_example(student: Student) -> None:
    """Finds the front of the statement's points."""
    expect_values(student, FRONT, [((POINTS,), ON_FRONT)])


@check(points=1)
def test_knee_example(student: Student) -> None:
    """Finds the knee of the statement's points."""
    expect_knees(student, KNEE, [(POINTS, ON_FRONT, POINTS[1])])


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student)
