from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, REOPENING_MAP, ROAD_MAP
from searchkit.thrifty import expect_shown
from searchkit.thrifty.rbfs import Rbfs
from searchkit.thrifty.routes import spider


@check(points=2)
def test_road_maps(student: Student) -> None:
    """Finds the cheapest route on two small maps."""
    expect_shown(student, Rbfs(ROAD_MAP), Rbfs(REOPENING_MAP))


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect_shown(student, *map(Rbfs, (ONE_STEP, AT_THE_GOAL, CUT_OFF)))


@check(points=2)
def test_changes_its_mind(student: Student) -> None:
    """Goes back and forth between two branches, forgetting each as it leaves."""
    expect_shown(student, Rbfs(spider(2, 3)))
