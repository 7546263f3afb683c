from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN
from searchkit.search import expect
from searchkit.search.referees.best_first import Bfs

from .public_diagnosis import diagnose


@check(points=2)
def test_road_map(student: Student) -> None:
    """Finds the route with the fewest steps on the road map."""
    expect(student, [Bfs(ROAD_MAP)], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect(student, map(Bfs, [ONE_STEP, AT_THE_GOAL, CUT_OFF]), drawn=True)


@check(points=1)
def test_terrain(student: Student) -> None:
    """Crosses the terrain in the fewest steps."""
    expect(student, [Bfs(TERRAIN)], drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
