from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, REOPENING_MAP, ROAD_MAP
from searchkit.search import expect
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar

from .public_diagnosis import diagnose


@check(points=1)
def test_ample_memory(student: Student) -> None:
    """Finds the cheapest route on two small maps, with memory to spare."""
    expect(student, [SmaStar(ROAD_MAP, 50), SmaStar(REOPENING_MAP, 50)], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect(student, (SmaStar(graph, 9) for graph in (ONE_STEP, AT_THE_GOAL, CUT_OFF)), drawn=True)


@check(points=1)
def test_little_memory(student: Student) -> None:
    """Does the best that it can on the road map with four, three and two nodes."""
    expect(student, (SmaStar(ROAD_MAP, memory) for memory in (4, 3, 2)), drawn=True)


@check(points=2)
def test_rival_branches(student: Student) -> None:
    """Goes back and forth between two branches that do not fit together."""
    expect(student, [SmaStar(spider(2, 4), 6)], drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
