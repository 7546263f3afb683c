from random import Random

from grader.checking import Student, check
from searchkit.local import Case, expect
from searchlab.local import Landscape, Queens

from .judge import BEAM, STOCHASTIC


@check(points=2)
def test_beam_example(student: Student, rng: Random) -> None:
    """local_beam searches the example landscape and a board of four queens."""
    hills = Landscape([2, 1, 3, 5, 4, 6, 8])
    expect(
        student,
        rng,
        Case(BEAM, (hills, [1, 4], 2), {((1, 4), (3, 5), (4, 6)): 1}),
        Case(BEAM, (Queens(4), [(0, 0, 0, 0), (0, 1, 2, 3)], 1)),
    )


@check(points=1)
def test_stochastic_example(student: Student, rng: Random) -> None:
    """stochastic_beam prefers the higher neighbour, but not always."""
    law = {((1,), (0,)): 1 / 4, ((1,), (2,)): 3 / 4}
    expect(student, rng, Case(STOCHASTIC, (Landscape([1, 2, 3]), [1], 1), law, runs=700))
