from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.ida_star import IdaStar
from searchvault.graphs import disguise, disguises
from searchvault.graphs.generators import numbered
from searchvault.graphs.traps import HUGE, TWO_GOALS
from searchvault.search import depth_first as traps


@check(points=3)
def test_thresholds(student: Student, rng: Random) -> None:
    """Starts at h(start), and raises the threshold to the least f that was cut."""
    built = (traps.CORRIDOR, traps.THREE_CUTS, traps.DEEP_CUT, traps.TWO_ROUTES)
    expect(
        student,
        map(IdaStar, [*disguises(rng, *built), *(disguise(each, rng, 1 / 8) for each in built)]),
    )


@check(points=2)
def test_goal_within_threshold(student: Student, rng: Random) -> None:
    """Accepts a goal only within the threshold, with one goal or several."""
    expect(
        student,
        (IdaStar(each, only_path=True) for each in disguises(rng, traps.EARLY_GOAL, TWO_GOALS)),
    )


@check(points=2)
def test_second_route(student: Student, rng: Random) -> None:
    """Tries a state again when a cheaper route reaches it."""
    expect(
        student,
        (IdaStar(each, only_path=True) for each in disguises(rng, *traps.DIAMONDS, traps.SHORTCUT)),
    )


@check(points=1)
def test_depth_first(student: Student, rng: Random) -> None:
    """Goes through each iteration depth first."""
    expect(student, map(IdaStar, disguises(rng, traps.DEEP_FORK)))


@check(points=1)
def test_no_path(student: Student, rng: Random) -> None:
    """Ends when there is no path, with or without cycles."""
    built = (traps.FORK, traps.NO_STEP, *traps.CYCLES)
    expect(
        student, (IdaStar(each, only_path=True) for each in (disguise(each, rng) for each in built))
    )


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Keeps to every rule, on built and on random graphs."""
    drawn = [traps.random_acyclic(rng) for _ in range(3)]
    unusual = numbered(traps.TWO_ROUTES), disguise(traps.TWO_ROUTES, rng, HUGE)
    # The built graphs make this verdict the same for every student.
    built = (traps.CROSSING_CYCLE, traps.THREE_CUTS, traps.DEEP_FORK, traps.EARLY_GOAL, traps.FORK)
    expect(student, map(IdaStar, [*disguises(rng, *traps.DIAMONDS, *built), *drawn, *unusual]))
