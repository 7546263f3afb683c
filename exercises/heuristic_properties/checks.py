from grader.checking import Student, check
from searchkit.functions import expect_values
from searchkit.functions.diagnosing import expect_small_cases
from searchkit.maps import REOPENING_MAP, ROAD_MAP

from .judge import ADMISSIBLE, DOMINATES, INCONSISTENT
from .public_diagnosis import small_cases

ROADS, DETOUR = ROAD_MAP.edges, REOPENING_MAP.edges
CONSISTENT = {town: ROAD_MAP.h(town) for town in ROAD_MAP.states}
TOO_HIGH = CONSISTENT | {"B": 9}
UNEVEN = {town: REOPENING_MAP.h(town) for town in REOPENING_MAP.states}


@check(points=1)
def test_admissible_examples(student: Student) -> None:
    """Tells which of three heuristics are admissible."""
    cases = [(ROADS, "G", CONSISTENT), (ROADS, "G", TOO_HIGH), (DETOUR, "G", UNEVEN)]
    expect_values(student, ADMISSIBLE, zip(cases, (True, False, True)))


@check(points=1)
def test_consistent_examples(student: Student) -> None:
    """Lists the inconsistent steps of two heuristics."""
    cases = [(ROADS, CONSISTENT), (DETOUR, UNEVEN)]
    expect_values(student, INCONSISTENT, zip(cases, ([], [("A", "C"), ("A", "S")])))


@check(points=1)
def test_dominance_examples(student: Student) -> None:
    """Compares two heuristics for the road map."""
    cases = [(TOO_HIGH, CONSISTENT), (CONSISTENT, TOO_HIGH)]
    expect_values(student, DOMINATES, zip(cases, (True, False)))


@check(points=0)
def test_small_cases(student: Student) -> None:
    """Passes the small cases that are built to show common mistakes."""
    expect_small_cases(student, *small_cases())
