from grader.checking import Student, check
from searchkit.bestfirst import expect_shown, judge, weighted
from searchkit.bestfirst.expecting import SearchFailure, expect_right
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN

from .judge import draw_sweep


@check(points=2)
def test_road_map(student: Student) -> None:
    """Crosses the road map with w = 2 and with w = 5."""
    expect_right(student, (judge(student, weighted(w), ROAD_MAP) for w in (2, 5)), drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect_shown(student, weighted(2), ONE_STEP, AT_THE_GOAL, CUT_OFF)


@check(points=2)
def test_terrain(student: Student) -> None:
    """Crosses the terrain within the bound, for each weight."""
    runs = [judge(student, weighted(w), TERRAIN) for w in (1, 2, 3, 6)]
    try:
        expect_right(student, runs, drawn=True)
    except SearchFailure as failure:
        if failure.evidence and all(run.path for run in runs):
            failure.evidence.figures = draw_sweep(runs)
        raise
