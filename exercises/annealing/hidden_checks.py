from dataclasses import replace
from itertools import product
from random import Random

from grader.checking import Student, check
from searchkit.local import Case, RightHelper, expect
from searchlab.local import Landscape
from searchvault.local import disguises

from .models import acceptance, annealing, schedule, temperature


def _disguised(
    rng: Random, trap: Landscape, start: int, temperatures: list[float], runs: int
) -> list[Case]:
    """The temperatures are scaled with the heights, so every student faces the same chances."""
    cases = []
    for landscape, (place,) in disguises(rng, trap, start):
        scale = _relief(landscape) / _relief(trap)
        scaled = [t * scale for t in temperatures]
        case = annealing.case(landscape, place, scaled, runs=runs)
        cases.append(replace(case, helper=_right_acceptance(landscape, scaled)))
    return cases


def _right_acceptance(landscape: Landscape, temperatures: list[float]) -> RightHelper:
    losses = {here - there for here, there in product(landscape.heights, repeat=2)}
    chances = {move: next(iter(acceptance.law(move))) for move in product(losses, temperatures)}
    return RightHelper(acceptance.task.name, chances)


def _relief(landscape: Landscape) -> float:
    return max(landscape.heights) - min(landscape.heights)


@check(points=2)
def test_acceptance(student: Student) -> None:
    """acceptance_probability is right for gains, ties and losses, hot or cold."""
    moves = [(-4, 5), (0, 3), (7, 23), (7 / 16, 0.3), (7, 1e6)]
    frozen = [(7, 1e-9), (-4, 1e-9)]
    # The search's checks forgive a mistake in this function, so their range is covered here.
    searched = product((-27, -1 / 16, 1 / 16, 1, 27), (0.05 / 16, 0.45, 2, 9000))
    expect(student, *(acceptance.case(*move) for move in [*moves, *frozen, *searched]))


@check(points=1)
def test_temperature_for(student: Student) -> None:
    """temperature_for finds the temperature for likely and unlikely acceptances."""
    known = product((1.5, 19), (0.93, 0.004))
    expect(student, *(temperature.case(*each) for each in known))


@check(points=2)
def test_schedule(student: Student) -> None:
    """geometric_schedule cools by a factor, and ends at the right temperature."""
    initial, alpha, steps = 53, 0.87, 38
    # Halfway between two temperatures, where no way of rounding changes the length.
    long = schedule.case(initial, alpha, initial * alpha ** (steps + 0.5))
    expect(student, long, schedule.case(4, 0.5, 1), schedule.case(1, 0.9, initial))


@check(points=2)
def test_hot_and_cold(student: Student, rng: Random) -> None:
    """simulated_annealing wanders when hot, only climbs when cold, and uses every temperature."""
    slope = Landscape([0, 4, 6, 7])
    cases = _disguised(rng, slope, 2, [1000, 1000, 0.05, 0.05], runs=300)
    # Too few runs to judge a frequency closely, but enough to see that chance decides.
    cases += _disguised(rng, Landscape([0, 3]), 1, [3.5], runs=80)[:1]
    expect(student, *cases, annealing.case(slope, 1, []))


@check(points=3)
def test_acceptance_frequencies(student: Student, rng: Random) -> None:
    """simulated_annealing judges each move afresh, by its own loss and temperature."""
    valley = _disguised(rng, Landscape([0, 3]), 1, [2], runs=2500)
    stairs = _disguised(rng, Landscape([0, 2, 4]), 2, [3, 1.5, 3], runs=1200)
    expect(student, valley[0], stairs[1])
