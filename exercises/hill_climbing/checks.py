from grader.checking import Student, check
from searchkit.local import Case, expect
from searchkit.local.diagnosing import expect_small_cases
from searchlab.local import Climbs, Landscape, Queens

from .judge import FIRST_CHOICE, RESTART, RESTART_COST, STEEPEST, STOCHASTIC
from .judge_ridge import expect_ridge
from .public_diagnosis import small_cases

VALLEY = Landscape([2, 1, 4])


@check(points=2)
def test_steepest_ascent(student: Student) -> None:
    """steepest_ascent climbs the example landscape and a board of four queens."""
    hills = Landscape([1, 3, 2, 4, 4, 4, 6, 5])
    expect(
        student,
        Case(STEEPEST, (Queens(4), (0, 1, 2, 3), 0), runs=3),
        Case(STEEPEST, (Queens(4), (1, 0, 2, 3), 0)),
        Case(STEEPEST, (hills, 2, 0), {(2, 3): 1}),
        Case(STEEPEST, (hills, 2, 2), runs=4),
    )


@check(points=1)
def test_stochastic_example(student: Student) -> None:
    """stochastic_climb leaves a valley by the steeper side more often."""
    expect(student, Case(STOCHASTIC, (VALLEY, 1), {(1, 0): 1 / 4, (1, 2): 3 / 4}, runs=600))


@check(points=1)
def test_first_choice_example(student: Student) -> None:
    """first_choice_climb takes the first higher neighbour that it draws."""
    law = {(1, 0): 1 / 2, (1, 2): 1 / 2}
    expect(student, Case(FIRST_CHOICE, (VALLEY, 1, 3), law, runs=600))


@check(points=1)
def test_restart_example(student: Student) -> None:
    """random_restart stops at the first climb that reaches a goal."""
    climb = Climbs([[0], [1, 0], [2]])
    expect(student, Case(RESTART, (Landscape([2, 1, 4], target=4), climb, 3), runs=60))


@check(points=1)
def test_restart_cost_example(student: Student) -> None:
    """restart_cost gives the expected cost of solving eight queens."""
    expect(student, Case(RESTART_COST, (0.14, 4, 3), {(7.142857, 22.428571): 1}))


@check(points=1)
def test_ridge(student: Student) -> None:
    """Your grid is a ridge."""
    expect_ridge(student.value("ridge"))


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student, small_cases())
