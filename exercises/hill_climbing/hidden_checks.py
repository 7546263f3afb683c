from random import Random

from grader.checking import Student, check
from searchkit.local import Case, expect
from searchlab.local import Climbs, Landscape, Queens
from searchvault.local import disguises, random_landscape

from .features import expect_features
from .judge import FIRST_CHOICE, RESTART, STEEPEST, STOCHASTIC
from .models import cost, first_choice, restart, stochastic


def _steepest(rng: Random, trap: Landscape, start: int, *limits: int) -> list[Case]:
    return [
        Case(STEEPEST, (landscape, place, sideways), runs=3)
        for landscape, (place,) in disguises(rng, trap, start)
        for sideways in limits
    ]


@check(points=2)
def test_steepest_steps(student: Student, rng: Random) -> None:
    """steepest_ascent always takes a highest neighbour, and stops on a summit."""
    trap = Landscape([9, 3, 7, 4, 1, 2, 5, 0, 8, 6], reach=2)
    rough = Landscape(rng.sample(range(100), 24), reach=3)
    cases = [Case(STEEPEST, (rough, start, 0)) for start in rng.sample(range(24), 2)]
    expect(student, rng, *_steepest(rng, trap, 4, 0), *cases)


@check(points=2)
def test_sideways_moves(student: Student, rng: Random) -> None:
    """steepest_ascent crosses shoulders, and gives up on a plateau at the right move."""
    plateau = _steepest(rng, Landscape([1, 3, 3, 2, 5]), 0, 0, rng.randint(2, 6))
    terraces = _steepest(rng, Landscape([1, 1, 2, 2, 3, 3, 4, 0]), 0, 1)
    board = Case(STEEPEST, (Queens(6), Queens(6).random_state(rng), 5))
    flat = Case(STEEPEST, (random_landscape(rng, 14, 3, 2), 7, 3), runs=3)
    expect(student, rng, *plateau, *terraces, board, flat)


@check(points=2)
def test_stochastic_climb(student: Student, rng: Random) -> None:
    """stochastic_climb chooses in proportion to the gain, all the way to a summit."""
    trap = Landscape([24, 21, 20, 20, 26, 19, 18, 27], reach=2)
    cases = [stochastic.case(land, start) for land, (start,) in disguises(rng, trap, 2)]
    board = Case(STOCHASTIC, (Queens(5), Queens(5).random_state(rng)), runs=2)
    expect(student, rng, *cases, board)


@check(points=2)
def test_first_choice_patience(student: Student, rng: Random) -> None:
    """first_choice_climb gives up after exactly `patience` failed draws in a row."""
    slope, other_slope = disguises(rng, Landscape([0, 1, 2, 3, 4, 5, 5, 1]), 1)
    shelf = Landscape([3, 3, 0, 4])
    expect(
        student,
        rng,
        first_choice.case(shelf, 1, 4),
        first_choice.case(slope[0], *slope[1], 2, runs=1500),
        first_choice.case(other_slope[0], *other_slope[1], 1, runs=500),
        Case(FIRST_CHOICE, (Queens(6), Queens(6).random_state(rng), 20), runs=2),
    )


@check(points=2)
def test_restarts(student: Student, rng: Random) -> None:
    """random_restart draws a new start for each climb, and keeps the best result."""
    cases = []
    for target in (9, 10):
        trap = Landscape([5, 1, 9], target=target)
        for landscape, (low, valley, high) in disguises(rng, trap, 0, 1, 2):
            climb = Climbs([[low], [valley, low], [high]])
            cases.append(Case(RESTART, (landscape, climb, rng.randint(3, 5)), runs=40))
    expect(student, rng, *cases, restart.case(landscape, climb, 2, runs=600))


@check(points=1)
def test_restart_cost(student: Student, rng: Random) -> None:
    """restart_cost is right for rare, likely and certain successes."""
    chances = (rng.randint(1, 9) / 1000, rng.randint(55, 95) / 100, 1.0)
    expect(student, rng, *(cost.case(p, rng.randint(5, 25), rng.randint(30, 70)) for p in chances))


@check(points=2, personal=True)
def test_landscape_features(student: Student) -> None:
    """Names the five places of your landscape."""
    expect_features(student.value("landscape_features"), student.id)
