from grader.checking import Student, check
from searchkit.local import Case, expect
from searchkit.local.diagnosing import expect_small_cases
from searchlab.local import Landscape, Queens

from .judge import BEAM, STOCHASTIC
from .public_diagnosis import small_cases


@check(points=2)
def test_beam_example(student: Student) -> None:
    """local_beam searches the example landscape and a board of four queens."""
    hills = Landscape([2, 1, 3, 5, 4, 6, 8])
    expect(
        student,
        Case(BEAM, (hills, [1, 4], 2), {((1, 4), (3, 5), (4, 6)): 1}),
        Case(BEAM, (Queens(4), [(0, 0, 0, 0), (0, 1, 2, 3)], 1)),
    )


@check(points=1)
def test_stochastic_example(student: Student) -> None:
    """stochastic_beam prefers the higher neighbour, but not always."""
    law = {((1,), (0,)): 1 / 4, ((1,), (2,)): 3 / 4}
    expect(student, Case(STOCHASTIC, (Landscape([1, 2, 3]), [1], 1), law, runs=700))


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student, small_cases())
