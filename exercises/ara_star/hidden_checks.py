from collections.abc import Iterable
from random import Random

from grader.checking import check
from searchkit.search import Case
from searchkit.search.referees.ara_star import AraStar, Scope
from searchvault.graphs import disguise, disguises, optimal_cost, random_graph
from searchvault.graphs.generators import numbered
from searchvault.graphs.traps import HUGE, MANY_CHEAP_STEPS
from searchvault.search import ara_star as traps
from searchvault.search.fairness import same_for_all


def disguised(rng: Random, built: list[traps.Trap], scope: Scope) -> list[AraStar]:
    return [AraStar(each, ws, scope) for graph, ws in built for each in disguises(rng, graph)]


@check(points=2)
@same_for_all
def test_first_round(rng: Random) -> Iterable[Case]:
    """Orders a round by g + w·h, and ends it at the right time."""
    return disguised(rng, traps.KEY_ORDER + traps.BEST_ROUTE, "first_round")


@check(points=1)
@same_for_all
def test_once_a_round(rng: Random) -> Iterable[Case]:
    """Expands each state once at most in a round."""
    return disguised(rng, traps.ONCE_A_ROUND, "first_round")


@check(points=3)
@same_for_all
def test_reuses_work(rng: Random) -> Iterable[Case]:
    """Does not repeat the work of earlier rounds."""
    return disguised(rng, traps.REUSE, "all_rounds")


@check(points=2)
@same_for_all
def test_repairs_closed_states(rng: Random) -> Iterable[Case]:
    """Ends on an optimal path when a cheaper route reaches an expanded state."""
    return disguised(rng, traps.INCONS + traps.CLOSED_EMPTIED, "bounds")


@check(points=2)
@same_for_all
def test_recomputes_keys(rng: Random) -> Iterable[Case]:
    """Meets each bound when a smaller weight changes which state comes first."""
    return disguised(rng, traps.NEW_KEYS, "bounds") + disguised(rng, traps.SWAPPED_KEYS, "keys")


@check(points=1)
@same_for_all
def test_random_graphs(rng: Random) -> Iterable[Case]:
    """Keeps to the rules in every round, on built and on random graphs."""
    built = traps.INCONS + traps.CLOSED_EMPTIED + traps.NEW_KEYS + traps.REUSE + traps.ONCE_A_ROUND
    built += traps.INCONS_EMPTIED
    cases = [AraStar(disguise(graph, rng, 1 / 4), weights) for graph, weights in built]
    for two_way in (False, True, True):
        graph = disguise(random_graph(rng, 16, two_way=two_way), rng)
        cases.append(AraStar(graph, (8, 3, 1.5, 1), least_cost=optimal_cost(graph)))
    unusual = numbered(MANY_CHEAP_STEPS), disguise(MANY_CHEAP_STEPS, rng, HUGE)
    cases += [AraStar(graph, (2, 1)) for graph in unusual]
    return cases
