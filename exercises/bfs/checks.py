from grader.checking import Student, check
from searchkit.bestfirst import BFS, expect_shown
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN


@check(points=2)
def test_road_map(student: Student) -> None:
    """Finds the route with the fewest steps on the road map."""
    expect_shown(student, BFS, ROAD_MAP)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect_shown(student, BFS, ONE_STEP, AT_THE_GOAL, CUT_OFF)


@check(points=1)
def test_terrain(student: Student) -> None:
    """Crosses the terrain in the fewest steps."""
    expect_shown(student, BFS, TERRAIN)
