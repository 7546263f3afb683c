from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN
from searchkit.search import expect
from searchkit.search.referees.ara_star import AraStar

from .public_diagnosis import diagnose


@check(points=1)
def test_road_map(student: Student) -> None:
    """Improves its route on the road map, within each bound."""
    expect(student, [AraStar(ROAD_MAP, (5, 2, 1), "first_round")], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    cases = (ONE_STEP, (1,)), (AT_THE_GOAL, (2, 1)), (CUT_OFF, (2, 1))
    expect(student, (AraStar(graph, weights, "bounds") for graph, weights in cases), drawn=True)


@check(points=2)
def test_terrain(student: Student) -> None:
    """Keeps to the rules through six rounds on the terrain."""
    expect(student, [AraStar(TERRAIN, (5, 3, 2, 1.5, 1.2, 1), least_cost=78)], drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
