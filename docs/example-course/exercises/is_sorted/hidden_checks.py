"""Hidden checks. Each asks for both verdicts, so that a constant answer earns nothing."""

from random import Random

from grader.checking import Student, check

from .judge import expect_answer


@check(points=1)
def test_equal_values(student: Student, rng: Random) -> None:
    """Copes with equal values."""
    low, high = sorted(rng.sample(range(99), 2))
    expect_answer(student, [low, low, high], True)
    expect_answer(student, [high, low, low], False)


@check(points=1)
def test_every_pair(student: Student, rng: Random) -> None:
    """Finds a pair out of order, wherever it is."""
    expect_answer(student, [], True)
    values = sorted(rng.sample(range(99), 6))
    for i in range(len(values) - 1):
        expect_answer(student, [*values[:i], values[i + 1], values[i], *values[i + 2 :]], False)
