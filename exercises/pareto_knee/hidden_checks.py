from collections.abc import Sequence
from random import Random

from grader.checking import Failure, Student, check, translator
from searchkit.drawing import draw_pareto
from searchkit.maps import ROAD_MAP
from searchvault.graphs import disguise, random_terrain

from .formulas import (
    DRAWN_KNEE,
    FRONTS,
    Points,
    clear_sweeps,
    front,
    knee,
)
from .judge import expect_knees
from .recording import REOPENED, recorded, terrain_sweep

_ = translator(__file__)

_FRONT_TRAPS: list[Points] = [
    [(3, 70, 1.125)],
    [(1, 300, 1.0), (2, 200, 1.0), (4, 80, 1.5)],
    [(5, 80, 1.75), (4, 80, 1.5), (1, 300, 1.0)],
    [(4, 80, 1.5), (1, 300, 1.0), (2, 120, 1.25), (3, 120, 1.25), (6, 80, 1.5)],
    [(2, 81, 1.0), (3, 80, 1.0625), (4, 81, 1.0625), (5, 79, 2.5), (6, 82, 2.25)],
]
# Sums that tie are exact in binary, so that no way of computing them can round them apart.
_KNEE_TRAPS: list[Points] = [
    [(1, 1200, 1.0), (2, 1050, 1.0625), (4, 1000, 1.5)],
    [(1, 2000, 1.0), (2, 300, 1.0), (4, 120, 1.25), (6, 100, 2.0)],
    [(1, 260, 1.0), (3, 200, 1.0), (4, 160, 1.375), (8, 100, 2.0)],
    [(5, 48, 1.5), (1, 144, 1.0), (3, 80, 1.25), (8, 16, 2.0), (6, 112, 1.75)],
    [(6, 48, 1.25), (4, 48, 1.25), (8, 16, 2.0), (1, 144, 1.0), (5, 48, 1.25)],
    [(1, 144, 1.0), (2, 80, 1.25), (3, 48, 1.5), (8, 16, 2.0)],
]
_FLAT_TRAPS: list[Points] = [
    [(2, 70, 1.0), (4, 30, 1.0), (1, 200, 1.0), (5, 50, 1.0)],
    [(3, 25, 1.75), (6, 25, 1.125), (4, 25, 1.5)],
    [(5, 30, 1.5), (2, 30, 1.5), (3, 30, 1.5)],
    [(4, 20, 1.25)],
]


@check(points=1, personal=True)
def test_sweep_terrain(student: Student) -> None:
    """Sweeps eleven weights on the statement's terrain."""
    try:
        terrain_sweep().expect(student)
    except Failure as failure:
        if failure.evidence:
            points = terrain_sweep().points
            caption = _("The right sweep, with its front and its knee.")
            curve = draw_pareto(points, caption, front=front(points), knee=knee(points))
            failure.evidence.figures.append(curve)
        raise


@check(points=2)
def test_sweep_any_weights(student: Student, rng: Random) -> None:
    """Sweeps weights in any order, even when none of them finds a cheapest path."""
    recorded(disguise(ROAD_MAP, rng), [8, 6]).expect(student)
    recorded(random_terrain(Random(0), 10), [3, 1.2, 12, 2]).expect(student)
    recorded(disguise(REOPENED, rng), [4, 2], reopen=True).expect(student)


@check(points=2)
def test_front(student: Student, rng: Random) -> None:
    """Finds the front, with ties on one axis or on both."""
    cases = _disguised(_FRONT_TRAPS + clear_sweeps(Random(0), 8), rng)
    FRONTS.expect(student, [(points,) for points in cases])


@check(points=2)
def test_knee(student: Student, rng: Random) -> None:
    """Scales both axes over all the points, and settles ties."""
    _expect_knees(student, _disguised(_KNEE_TRAPS + clear_sweeps(Random(0), 8), rng))


@check(points=1)
def test_flat_curves(student: Student, rng: Random) -> None:
    """Finds a knee when an axis is flat."""
    _expect_knees(student, _disguised(_FLAT_TRAPS, rng))


def _expect_knees(student: Student, cases: Sequence[Points]) -> None:
    expect_knees(student, DRAWN_KNEE, [(ps, front(ps), knee(ps)) for ps in cases])


def _disguised(traps: Sequence[Points], rng: Random) -> list[Points]:
    """The same points under other weights, which keep their order."""
    shift = rng.randint(1, 3) / 4
    return [[(w + shift, count, ratio) for w, count, ratio in trap] for trap in traps]
