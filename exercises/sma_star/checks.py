from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, REOPENING_MAP, ROAD_MAP
from searchkit.thrifty import expect_shown
from searchkit.thrifty.routes import spider
from searchkit.thrifty.sma import Sma


@check(points=1)
def test_ample_memory(student: Student) -> None:
    """Finds the cheapest route on two small maps, with memory to spare."""
    expect_shown(student, Sma(ROAD_MAP, 50), Sma(REOPENING_MAP, 50))


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect_shown(student, *(Sma(graph, 9) for graph in (ONE_STEP, AT_THE_GOAL, CUT_OFF)))


@check(points=1)
def test_little_memory(student: Student) -> None:
    """Does the best that it can on the road map with four, three and two nodes."""
    expect_shown(student, *(Sma(ROAD_MAP, memory) for memory in (4, 3, 2)))


@check(points=2)
def test_rival_branches(student: Student) -> None:
    """Goes back and forth between two branches that do not fit together."""
    expect_shown(student, Sma(spider(2, 4), 6))
