from grader.checking import Student, check
from searchkit.maps import ROAD_MAP, TERRAIN
from searchkit.search import expect
from searchkit.search.referees.beam import Beam
from searchlab import Graph

from .public_diagnosis import diagnose

ONE_STEP = Graph([("S", "G", 1)], "S", "G", {"S": 1})
AT_THE_GOAL = Graph([("S", "A", 1)], "S", "S", {"A": 1}, two_way=True)
DEAD_END = Graph([("S", "A", 1), ("G", "A", 1)], "S", "G", {"S": 2, "A": 1})


@check(points=1)
def test_road_map(student: Student) -> None:
    """Crosses the road map with beams of one, two and three states."""
    expect(student, (Beam(ROAD_MAP, k) for k in (1, 2, 3)), drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect(student, (Beam(graph, 2) for graph in (ONE_STEP, AT_THE_GOAL, DEAD_END)), drawn=True)


@check(points=1)
def test_terrain(student: Student) -> None:
    """Keeps to the rules on the terrain, with a narrow beam and a wide one."""
    expect(student, [Beam(TERRAIN, 3), Beam(TERRAIN, 10)], drawn=True)


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
