from grader.checking import Student, check
from searchkit.local import Case, RightHelper, expect
from searchkit.local.diagnosing import expect_small_cases
from searchlab.local import Landscape, Queens

from .judge import ACCEPTANCE, ANNEALING, SCHEDULE
from .public_diagnosis import small_cases


@check(points=1)
def test_acceptance_example(student: Student) -> None:
    """acceptance_probability is right for a loss of 2 at three temperatures."""
    known = {10: 0.81873075, 1: 0.13533528, 0.5: 0.01831564}
    expect(student, *(Case(ACCEPTANCE, (2, t), {p: 1}) for t, p in known.items()))


@check(points=1)
def test_schedule_example(student: Student) -> None:
    """geometric_schedule gives the example's temperatures."""
    expect(student, Case(SCHEDULE, (10, 0.5, 1), {(10, 5, 2.5, 1.25): 1}))


@check(points=1)
def test_steps(student: Student) -> None:
    """simulated_annealing makes one legal step a temperature, on flat ground and on queens."""
    flat, cooling = [3, 2, 1], [2, 1, 0.5, 0.25]
    # No frequency is judged here, so any chance will do for a loss.
    chances = {(loss, t): 0.5 if loss > 0 else 1 for loss in range(-6, 7) for t in flat + cooling}
    helper = RightHelper(ACCEPTANCE.name, chances)
    expect(
        student,
        Case(ANNEALING, (Landscape([2, 2]), 0, flat), {(0, 1, 0, 1): 1}, runs=12, helper=helper),
        Case(ANNEALING, (Queens(4), (0, 1, 2, 3), cooling * 3), runs=2, helper=helper),
    )


@check(points=2)
def test_annealing_example(student: Student) -> None:
    """simulated_annealing leaves the example's local maximum as often as it should."""
    law = {(0, 0, 0): 0.546572, (0, 0, 1): 0.085548, (0, 1, 0): 0.18394, (0, 1, 2): 0.18394}
    helper = RightHelper(
        ACCEPTANCE.name, {(2, 2): 0.367879, (2, 1): 0.135335, (-2, 1): 1, (-5, 1): 1}
    )
    hills = Landscape([3, 1, 6])
    expect(student, Case(ANNEALING, (hills, 0, [2, 1]), law, runs=800, helper=helper))


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student, small_cases())
