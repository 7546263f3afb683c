from random import Random

from grader.checking import Student, check
from searchkit.local import Case, expect
from searchlab.local import Climbs, Landscape, Queens
from searchvault.local import disguises, random_landscape

from .features import expect_features
from .judge import FIRST_CHOICE, RESTART, STEEPEST, STOCHASTIC
from .models import cost, first_choice, restart, stochastic

_BOARD = (3, 3, 0, 2, 4, 3)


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
    rough = Landscape(Random(0).sample(range(100), 24), reach=3)
    cases = [case for start in (5, 10, 15) for case in _steepest(rng, rough, start, 0)]
    expect(student, *_steepest(rng, trap, 4, 0), *cases)


@check(points=2)
def test_sideways_moves(student: Student, rng: Random) -> None:
    """steepest_ascent crosses shoulders, and gives up on a plateau at the right move."""
    plateau = _steepest(rng, Landscape([1, 3, 3, 2, 5]), 0, 0, 2, 5)
    plateau += _steepest(rng, Landscape([4, 4, 1, 6]), 0, 0, 3)
    terraces = _steepest(rng, Landscape([1, 1, 2, 2, 3, 3, 4, 0]), 0, 1)
    board = Case(STEEPEST, (Queens(6), _BOARD, 5))
    flat = _steepest(rng, random_landscape(Random(0), 14, 3, 2), 7, 3)
    to_a_goal = _steepest(rng, Landscape([1, 2, 2, 5, 3], target=5), 0, 1)
    expect(student, *plateau, *terraces, board, *flat, *to_a_goal)


@check(points=2)
def test_stochastic_climb(student: Student, rng: Random) -> None:
    """stochastic_climb chooses in proportion to the gain, all the way to a summit."""
    trap = Landscape([24, 21, 20, 20, 26, 19, 18, 27], reach=2)
    cases = [stochastic.case(land, start) for land, (start,) in disguises(rng, trap, 2)]
    shelf = Landscape([1, 2, 4, 4, 3, 9])
    cases += [stochastic.case(land, start) for land, (start,) in disguises(rng, shelf, 0)]
    expect(student, *cases, Case(STOCHASTIC, (Queens(6), _BOARD), runs=2))


@check(points=2)
def test_first_choice_patience(student: Student, rng: Random) -> None:
    """first_choice_climb gives up after exactly `patience` failed draws in a row."""
    slope, other_slope = disguises(rng, Landscape([0, 1, 2, 3, 4, 5, 5, 1]), 1)
    shelf = Landscape([3, 3, 0, 4])
    expect(
        student,
        first_choice.case(shelf, 1, 4),
        first_choice.case(slope[0], *slope[1], 2, runs=1500),
        first_choice.case(other_slope[0], *other_slope[1], 1, runs=500),
        Case(FIRST_CHOICE, (Queens(6), _BOARD, 20), runs=2),
    )


@check(points=2)
def test_restarts(student: Student, rng: Random) -> None:
    """random_restart draws a new start for each climb, and keeps the best result."""
    cases = []
    for target, attempts in ((9, 1), (9, 4), (10, 5)):
        trap = Landscape([5, 1, 9], target=target)
        for landscape, (low, valley, high) in disguises(rng, trap, 0, 1, 2):
            climb = Climbs([[low], [valley, low], [high]])
            cases.append(Case(RESTART, (landscape, climb, attempts), runs=40))
    expect(student, *cases, restart.case(landscape, climb, 2, runs=600))


@check(points=1)
def test_restart_cost(student: Student) -> None:
    """restart_cost is right for rare, likely and certain successes."""
    expect(student, cost.case(0.007, 21, 64), cost.case(0.83, 17.5, 6), cost.case(1.0, 9, 41))


@check(points=2, personal=True)
def test_landscape_features(student: Student) -> None:
    """Names the five places of your landscape."""
    expect_features(student.value("landscape_features"), student.id)
