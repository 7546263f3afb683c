from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP
from searchkit.search import expect
from searchkit.search.referees.dfs import Dfs

from .public_diagnosis import diagnose


@check(points=2)
def test_road_map(student: Student) -> None:
    """Finds a route on the road map, depth first."""
    expect(student, [Dfs(ROAD_MAP)], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    problems = (ONE_STEP, AT_THE_GOAL, CUT_OFF)
    expect(student, map(Dfs, problems), drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
