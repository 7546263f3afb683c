from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.best_first import AStar
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered


@check(points=2)
def test_stops_at_the_right_time(student: Student, rng: Random) -> None:
    """Stops neither too early nor too late, with one goal or several."""
    expect(
        student, map(AStar, disguises(rng, traps.EARLY_GOAL, traps.TWO_GOALS, traps.WORK_LEFT_OVER))
    )


@check(points=2)
def test_keeps_the_best_route(student: Student, rng: Random) -> None:
    """Keeps the cheapest of several routes to a state."""
    expect(
        student,
        map(AStar, disguises(rng, traps.CHEAPER_ROUTE, traps.OVERTAKING, traps.DEARER_ROUTE)),
    )


@check(points=2)
def test_orders_by_f(student: Student, rng: Random) -> None:
    """Orders the frontier by exactly g + h."""
    built = (
        traps.balance(1, -1),
        traps.balance(1, 1),
        traps.MANY_CHEAP_STEPS,
        traps.SMALL_STEPS_ADD_UP,
    )
    expect(
        student,
        map(AStar, (disguise(trap, rng, scale) for trap in built for scale in (None, 1 / 1024))),
    )


@check(points=2)
def test_reopens_states(student: Student, rng: Random) -> None:
    """Stays optimal when the heuristic is admissible but not consistent."""
    drawn = [disguise(random_graph(rng, 12, "admissible"), rng) for _ in range(3)]
    expect(student, map(AStar, [*disguises(rng, traps.REOPENING, traps.DEEP_REOPENING), *drawn]))


@check(points=1)
def test_repeated_states(student: Student, rng: Random) -> None:
    """Copes with ties, cycles and a great many routes to one state."""
    expect(
        student,
        map(AStar, [disguise(traps.ladder(), rng), *disguises(rng, traps.CYCLE_WITHOUT_PATH)]),
    )


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Expands in a legal order on random graphs, with any kind of state and size of cost."""
    drawn = [random_graph(rng, 16, two_way=two_way) for two_way in (False, True, False, True)]
    unusual = numbered(drawn[0]), disguise(traps.MANY_CHEAP_STEPS, rng, traps.HUGE)
    expect(student, map(AStar, [*(disguise(graph, rng) for graph in drawn), *unusual]))
