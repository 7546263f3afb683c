from random import Random

from grader.checking import Student, check

from . import cases
from .formulas import ADMISSIBLE, COMBINE, DOMINATES, INCONSISTENT
from .witnesses import expect_admissible_only, expect_overlapping_pair


@check(points=2)
def test_admissibility(student: Student, rng: Random) -> None:
    """Notices the slightest overestimate, in any town, and nothing else."""
    ADMISSIBLE.expect(student, cases.for_admissibility(rng))


@check(points=2)
def test_consistency(student: Student, rng: Random) -> None:
    """Finds every inconsistent step, whichever way its road is listed."""
    INCONSISTENT.expect(student, cases.for_consistency(rng))


@check(points=2)
def test_dominance(student: Student, rng: Random) -> None:
    """Decides dominance when estimates tie or cross."""
    DOMINATES.expect(student, cases.for_dominance(rng))


@check(points=2)
def test_combination(student: Student, rng: Random) -> None:
    """Combines heuristics into the best one that is sure to be admissible."""
    COMBINE.expect(student, cases.for_combining(rng))


@check(points=2, personal=True)
def test_admissible_only(student: Student) -> None:
    """On your map, a heuristic is admissible but not consistent."""
    expect_admissible_only(student)


@check(points=2, personal=True)
def test_sum_overestimates(student: Student) -> None:
    """On your map, two admissible heuristics have a sum that overestimates."""
    expect_overlapping_pair(student)
