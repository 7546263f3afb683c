from random import Random

from grader.checking import Student, check
from searchkit.search import expect
from searchkit.search.referees.best_first import Bfs
from searchvault.graphs import disguise, disguises, random_graph, traps
from searchvault.graphs.generators import numbered


@check(points=2)
def test_level_by_level(student: Student, rng: Random) -> None:
    """Goes level by level, whatever the steps cost."""
    expect(student, map(Bfs, disguises(rng, traps.SHORT_AND_LONG, traps.MANY_CHEAP_STEPS)))


@check(points=1)
def test_keeps_the_first_route(student: Student, rng: Random) -> None:
    """Keeps the shortest of several routes to a state."""
    expect(student, map(Bfs, disguises(rng, traps.LATER_PARENT, traps.CHEAPER_ROUTE)))


@check(points=1)
def test_stops_at_the_right_time(student: Student, rng: Random) -> None:
    """Stops at the nearest goal, with one goal or several."""
    expect(student, map(Bfs, disguises(rng, traps.TWO_GOALS, traps.WORK_LEFT_OVER)))


@check(points=1)
def test_repeated_states(student: Student, rng: Random) -> None:
    """Copes with ties, cycles and a great many routes to one state."""
    expect(
        student,
        map(Bfs, [disguise(traps.ladder(), rng), *disguises(rng, traps.CYCLE_WITHOUT_PATH)]),
    )


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Expands in a legal order on random graphs, with names or numbers for states."""
    drawn = [random_graph(rng, 16, "none", two_way) for two_way in (False, True, False, True)]
    expect(student, map(Bfs, [*(disguise(graph, rng) for graph in drawn), numbered(drawn[0])]))
