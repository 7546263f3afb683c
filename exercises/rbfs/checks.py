from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, REOPENING_MAP, ROAD_MAP
from searchkit.search import expect
from searchkit.search.referees.rbfs import Rbfs
from searchkit.search.referees.routes import spider

from .public_diagnosis import diagnose


@check(points=2)
def test_road_maps(student: Student) -> None:
    """Finds the cheapest route on two small maps."""
    expect(student, [Rbfs(ROAD_MAP), Rbfs(REOPENING_MAP)], drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect(student, map(Rbfs, (ONE_STEP, AT_THE_GOAL, CUT_OFF)), drawn=True)


@check(points=2)
def test_changes_its_mind(student: Student) -> None:
    """Goes back and forth between two branches, forgetting each as it leaves."""
    expect(student, [Rbfs(spider(2, 3))], drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
