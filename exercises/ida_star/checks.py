from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, REOPENING_MAP, ROAD_MAP
from searchkit.search import expect
from searchkit.search.referees.ida_star import IdaStar
from searchlab import Terrain

from .public_diagnosis import diagnose

MEADOW = Terrain([[1, 3, 1, 1], [1, 8, None, 3], [3, 1, 1, 8], [1, None, 1, 1]])


@check(points=2)
def test_road_map(student: Student) -> None:
    """Finds the cheapest route on the road map, under the right thresholds."""
    expect(student, [IdaStar(ROAD_MAP)], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    problems = (ONE_STEP, AT_THE_GOAL, CUT_OFF)
    cases = (IdaStar(each, only_path=each is CUT_OFF) for each in problems)
    expect(student, cases, drawn=True)


@check(points=2)
def test_many_iterations(student: Student) -> None:
    """Stays optimal with a heuristic that is not consistent, and on a small terrain."""
    expect(student, (IdaStar(each) for each in (REOPENING_MAP, MEADOW)), drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
