from random import Random

from grader.checking import Student, check
from searchkit.anytime import judge
from searchkit.verdicts import expect_flawless
from searchvault.anytime import traps
from searchvault.graphs import disguise, random_graph
from searchvault.graphs.generators import numbered
from searchvault.graphs.traps import HUGE, MANY_CHEAP_STEPS


@check(points=2)
def test_first_round(student: Student, rng: Random) -> None:
    """Orders a round by g + w·h, and ends it at the right time."""
    cases = traps.disguised(rng, traps.KEY_ORDER + traps.BEST_ROUTE)
    expect_flawless(judge(student, case, "first_round") for case in cases)


@check(points=1)
def test_once_a_round(student: Student, rng: Random) -> None:
    """Expands each state once at most in a round."""
    cases = traps.disguised(rng, traps.ONCE_A_ROUND)
    expect_flawless(judge(student, case, "first_round") for case in cases)


@check(points=3)
def test_reuses_work(student: Student, rng: Random) -> None:
    """Does not repeat the work of earlier rounds."""
    expect_flawless(judge(student, case) for case in traps.disguised(rng, traps.REUSE))


@check(points=2)
def test_repairs_closed_states(student: Student, rng: Random) -> None:
    """Ends on an optimal path when a cheaper route reaches an expanded state."""
    cases = traps.disguised(rng, traps.INCONS + traps.CLOSED_EMPTIED)
    expect_flawless(judge(student, case, "bounds") for case in cases)


@check(points=2)
def test_recomputes_keys(student: Student, rng: Random) -> None:
    """Meets each bound when a smaller weight changes which state comes first."""
    cases = traps.disguised(rng, traps.NEW_KEYS)
    expect_flawless(judge(student, case, "bounds") for case in cases)


@check(points=1)
def test_random_graphs(student: Student, rng: Random) -> None:
    """Keeps to the rules in every round, on built and on random graphs."""
    built = traps.INCONS + traps.CLOSED_EMPTIED + traps.NEW_KEYS + traps.REUSE + traps.ONCE_A_ROUND
    built += traps.INCONS_EMPTIED
    cases = [traps.case(disguise(graph, rng, 1 / 4), weights) for graph, weights in built]
    for two_way in (False, True, True):
        graph = disguise(random_graph(rng, 16, two_way=two_way), rng)
        cases.append(traps.case(graph, (8, 3, 1.5, 1)))
    unusual = numbered(MANY_CHEAP_STEPS), disguise(MANY_CHEAP_STEPS, rng, HUGE)
    cases += [traps.case(graph, (2, 1)) for graph in unusual]
    expect_flawless(judge(student, case) for case in cases)
