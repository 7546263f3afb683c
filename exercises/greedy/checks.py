from grader.checking import Student, check
from searchkit.bestfirst import GREEDY, expect_shown
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN


@check(points=2)
def test_road_map(student: Student) -> None:
    """Follows the estimates across the road map."""
    expect_shown(student, GREEDY, ROAD_MAP)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect_shown(student, GREEDY, ONE_STEP, AT_THE_GOAL, CUT_OFF)


@check(points=1)
def test_terrain(student: Student) -> None:
    """Crosses the terrain in greedy order."""
    expect_shown(student, GREEDY, TERRAIN)
