from collections.abc import Sequence
from random import Random

from grader.checking import Failure, Student, check, translator
from searchkit.drawing import draw_pareto
from searchkit.maps import ROAD_MAP
from searchvault.graphs import disguise, random_terrain

from .formulas import (
    DRAWN_KNEE,
    FLAT_TRAPS,
    FRONT_TRAPS,
    FRONTS,
    KNEE_TRAPS,
    Points,
    front,
    knee,
    scaled,
)
from .judge import expect_knees
from .recording import REOPENED, WEIGHTS, recorded, terrain_sweep

_ = translator(__file__)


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
    recorded(disguise(ROAD_MAP, rng), [8, rng.choice([5, 6, 7.5])]).expect(student)
    recorded(random_terrain(rng, 10), rng.sample(WEIGHTS, 4)).expect(student)
    recorded(disguise(REOPENED, rng), [4, 2], reopen=True).expect(student)


@check(points=2)
def test_front(student: Student, rng: Random) -> None:
    """Finds the front, with ties on one axis or on both."""
    cases = [*_disguised(FRONT_TRAPS, rng), *_random_sweeps(rng)]
    FRONTS.expect(student, [(points,) for points in cases])


@check(points=2)
def test_knee(student: Student, rng: Random) -> None:
    """Scales both axes over all the points, and settles ties."""
    _expect_knees(student, [*_disguised(KNEE_TRAPS, rng), *filter(_is_clear, _random_sweeps(rng))])


@check(points=1)
def test_flat_curves(student: Student, rng: Random) -> None:
    """Finds a knee when an axis is flat."""
    _expect_knees(student, _disguised(FLAT_TRAPS, rng))


def _expect_knees(student: Student, cases: Sequence[Points]) -> None:
    expect_knees(student, DRAWN_KNEE, [(ps, front(ps), knee(ps)) for ps in cases])


def _disguised(traps: Sequence[Points], rng: Random) -> list[Points]:
    """Other weights and counts. A power of two keeps every tie exact."""
    shift, scale = rng.randint(1, 9) / 4, 2 ** rng.randint(1, 5)
    return [[(w + shift, count * scale, ratio) for w, count, ratio in trap] for trap in traps]


def _random_sweeps(rng: Random) -> list[Points]:
    return [
        [(w, rng.randint(5, 40) * 10, 1 + rng.randint(0, 12) / 16) for w in rng.sample(WEIGHTS, 8)]
        for _case in range(10)
    ]


def _is_clear(points: Points) -> bool:
    """Whether no axis is flat, and rounding cannot decide the knee."""
    least, second, *_others = sorted(sum(scaled(point, points)) for point in points)
    return second - least > 0.01 and len({p[2] for p in points}) > 1 < len({p[1] for p in points})
