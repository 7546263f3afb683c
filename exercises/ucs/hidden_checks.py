from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.best_first import Ucs
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered


@check(points=1.5)
def test_stops_at_the_right_time(student: Student, rng: Random) -> None:
    """Stops neither too early nor too late, with one goal or several."""
    expect(
        student, map(Ucs, disguises(rng, traps.EARLY_GOAL, traps.TWO_GOALS, traps.WORK_LEFT_OVER))
    )


@check(points=1.5)
def test_keeps_the_best_route(student: Student, rng: Random) -> None:
    """Keeps the cheapest of several routes to a state."""
    expect(
        student, map(Ucs, disguises(rng, traps.CHEAPER_ROUTE, traps.OVERTAKING, traps.DEARER_ROUTE))
    )


@check(points=1)
def test_orders_by_g(student: Student, rng: Random) -> None:
    """Orders the frontier by the exact cost of the whole route."""
    built = (traps.MANY_CHEAP_STEPS, traps.SMALL_STEPS_ADD_UP, traps.balance(1, 1))
    scaled = [disguise(trap, rng, scale) for trap in built for scale in (None, 1 / 64)]
    expect(student, map(Ucs, [*scaled, disguise(traps.MANY_CHEAP_STEPS, rng, traps.HUGE)]))


@check(points=1)
def test_repeated_states(student: Student, rng: Random) -> None:
    """Copes with ties, cycles and a great many routes to one state."""
    expect(
        student,
        map(Ucs, [disguise(traps.ladder(), rng), *disguises(rng, traps.CYCLE_WITHOUT_PATH)]),
    )


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Expands in a legal order on random graphs, with names or numbers for states."""
    drawn = [random_graph(rng, 16, "none", two_way) for two_way in (False, True, False, True)]
    expect(student, map(Ucs, [*(disguise(graph, rng) for graph in drawn), numbered(drawn[0])]))
