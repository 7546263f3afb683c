from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP
from searchkit.search import expect
from searchkit.search.referees.iterative_deepening import DepthLimited, IterativeDeepening

from .public_diagnosis import diagnose


@check(points=1)
def test_limits_on_the_road_map(student: Student) -> None:
    """depth_limited keeps to each limit on the road map."""
    expect(student, (DepthLimited(ROAD_MAP, limit) for limit in range(4)), drawn=True)


@check(points=1)
def test_road_map(student: Student) -> None:
    """iterative_deepening finds the route with the fewest steps on the road map."""
    expect(student, [IterativeDeepening(ROAD_MAP)], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """iterative_deepening copes with one step, no step and no path."""
    problems = (ONE_STEP, AT_THE_GOAL, CUT_OFF)
    expect(student, map(IterativeDeepening, problems), drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
