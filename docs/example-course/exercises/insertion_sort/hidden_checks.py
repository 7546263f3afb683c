"""Hidden checks: students see their titles and messages, and never their inputs."""

from random import Random

from grader.checking import Student, check

from .judge import expect_sorted


@check(points=2)
def test_smallest_last(student: Student, rng: Random) -> None:
    """Sorts a longer row."""
    # The trap: the smallest card must cross the whole row, whatever the other cards are.
    expect_sorted(student, [*rng.sample(range(10, 99), 7), rng.randrange(10)])
