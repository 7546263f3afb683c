from grader.checking import Student, check
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN
from searchkit.search import SearchFailure, expect, judge
from searchkit.search.referees.best_first import WeightedAStar

from .judge import draw_sweep
from .public_diagnosis import diagnose


@check(points=2)
def test_road_map(student: Student) -> None:
    """Crosses the road map with w = 2 and with w = 5."""
    expect(student, (WeightedAStar(ROAD_MAP, w) for w in (2, 5)), drawn=True)


@check(points=1)
def test_edge_cases(student: Student) -> None:
    """Copes with one step, no step and no path."""
    expect(
        student, (WeightedAStar(each, 2) for each in [ONE_STEP, AT_THE_GOAL, CUT_OFF]), drawn=True
    )


@check(points=2)
def test_terrain(student: Student) -> None:
    """Crosses the terrain within the bound, for each weight."""
    cases = [WeightedAStar(TERRAIN, w) for w in (1, 2, 3, 6)]
    try:
        expect(student, cases, drawn=True)
    except SearchFailure as failure:
        runs = [judge(student, case) for case in cases if failure.verdict.path]
        if failure.evidence and runs and all(run.path for run in runs):
            failure.evidence.figures = draw_sweep(runs)
        raise


@check(points=0)
def test_usual_mistakes(student: Student) -> None:
    """Avoids the usual mistakes, on small graphs built to show them."""
    diagnose.expect_none(student)
