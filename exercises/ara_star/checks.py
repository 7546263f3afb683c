import math

from grader.checking import Student, check
from searchkit.anytime import Case, judge
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN
from searchkit.verdicts import expect_flawless


@check(points=1)
def test_road_map(student: Student) -> None:
    """Improves its route on the road map, within each bound."""
    expect_flawless([judge(student, Case(ROAD_MAP, (5, 2, 1), 9), "first_round")], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    cases = (
        Case(ONE_STEP, (1,), 1),
        Case(AT_THE_GOAL, (2, 1), 0),
        Case(CUT_OFF, (2, 1), math.inf),
    )
    expect_flawless((judge(student, case, "bounds") for case in cases), drawn=True)


@check(points=2)
def test_terrain(student: Student) -> None:
    """Keeps to the rules through six rounds on the terrain."""
    expect_flawless([judge(student, Case(TERRAIN, (5, 3, 2, 1.5, 1.2, 1), 78))], drawn=True)
