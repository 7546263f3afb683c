from grader.checking import Student, check
from searchkit.depthfirst import judge_deepening, judge_limited
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP
from searchkit.verdicts import expect_flawless


@check(points=1)
def test_limits_on_the_road_map(student: Student) -> None:
    """depth_limited keeps to each limit on the road map."""
    expect_flawless((judge_limited(student, ROAD_MAP, limit) for limit in range(4)), drawn=True)


@check(points=1)
def test_road_map(student: Student) -> None:
    """iterative_deepening finds the route with the fewest steps on the road map."""
    expect_flawless([judge_deepening(student, ROAD_MAP)], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """iterative_deepening copes with one step, no step and no path."""
    problems = (ONE_STEP, AT_THE_GOAL, CUT_OFF)
    expect_flawless((judge_deepening(student, each) for each in problems), drawn=True)
