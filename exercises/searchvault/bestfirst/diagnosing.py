"""Run a failing search on probes of our own, name its mistakes, and shrink a case for each.

The probes are not the hidden checks' instances, so any of them may be shown.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice
from random import Random

from grader.checking import Evidence, Failure, Finding, Mistake, Student
from searchkit.bestfirst import Judged, Strategy, judge
from searchkit.bestfirst.evidence import breaks_promise, evidence
from searchkit.bestfirst.expecting import SearchFailure
from searchkit.bestfirst.judging import WRONG_PARENT
from searchkit.paths import mistakes as path_mistakes
from searchlab import Graph
from searchvault.bestfirst import mistakes
from searchvault.bestfirst.corners import COST_PROBES, corner_mistake
from searchvault.bestfirst.repeats import equal_routes_finding
from searchvault.bestfirst.suspects import UPDATES
from searchvault.bestfirst.theories import Theory, best_theory, explains
from searchvault.graphs import disguise, is_admissible, is_consistent, random_graph, shrink, traps
from searchvault.graphs.leftovers import leftover_finding
from searchvault.graphs.retracing import retracing_finding
from searchvault.probing import likeliest_first, was_slow, worth_probing

Shows = Callable[[Judged], bool]


def diagnose_search(
    student: Student, failures: Sequence[Failure], *strategies: Strategy
) -> list[Finding]:
    """`strategies` are the ways to call the function, such as one for each weight."""
    failed = [failure for failure in failures if isinstance(failure, SearchFailure)]
    if not failed or any(failure.fault in ("missing", "signature") for failure in failed):
        return []
    if retraced := retracing_finding(student, failures, strategies[0].search):
        return [retraced]
    if not worth_probing(failed):
        return []
    if leftover := leftover_finding(student, failures, strategies[0].search):
        return [leftover]
    by_cost = strategies[0].key_name in ("f", "g")
    if by_cost and (repeated := equal_routes_finding(student, failures, strategies[0].search)):
        return [repeated]
    runs = _probe(student, strategies)
    findings, unexplained = [], list(failed)
    if (corner := corner_mistake(runs)) and (own := [f for f in failed if _is_at(corner, f)]):
        findings.append(Finding(corner, own, partial(_example, student, runs, _is_flawed)))
        unexplained = [failure for failure in failed if failure not in own]
        runs = [run for run in runs if not run.flaw]
    # Plain numbers make better examples of any other mistake.
    runs = [run for run in runs if run.run.problem not in COST_PROBES]
    replayed = [run for run in runs if run.frontier]
    if by_cost and not findings and not any(map(_is_flawed, runs)):
        # One run makes an example, but is too little for a theory.
        runs += _first_large_failure(student, strategies[0])
    # An order of expansion is now and then a path, by chance.
    lists_order = any(_has_mistake(path_mistakes.RETURNS_EXPANSION_ORDER, run) for run in runs)
    theory = best_theory(replayed) if any(map(_breaks_order, replayed)) and not lists_order else ()
    for suspect in theory:
        # Only A* has to reopen. Elsewhere a closed set is right, and a wrong order exposes it.
        if suspect.mistake is mistakes.NO_REOPENING and strategies[0].key_name != "f":
            continue
        # Where any path will do, either route to a waiting state may be kept.
        if suspect in UPDATES and strategies[0].promise == "any":
            continue
        rest = tuple(other for other in theory if other is not suspect)
        shows = partial(_needs_more_than, rest)
        own = [f for f in failed if _is_due_to(suspect.mistake, f, shows)]
        findings.append(Finding(suspect.mistake, own, partial(_example, student, runs, shows)))
        unexplained = [failure for failure in unexplained if failure not in own]
    groups: dict[Mistake | None, list[Failure]] = {}
    misordered = any(run.slip for run in runs)
    for failure in unexplained:
        # A search that breaks the order elsewhere was right here by chance.
        by_chance = misordered and failure.mistake is WRONG_PARENT
        groups.setdefault(None if by_chance else failure.mistake, []).append(failure)
    for mistake in likeliest_first(groups):
        if mistake or not findings:
            example = partial(_example, student, runs, partial(_has_mistake, mistake))
            findings.append(Finding(mistake, groups[mistake], example))
    return findings


@cache
def _probes(strategy: Strategy) -> list[Graph]:
    built = [value for value in vars(traps).values() if isinstance(value, Graph)]
    if strategy.key_name == "f":
        built += [traps.balance(strategy.weight, m, size) for size in (4, 200) for m in (-1, 1)]
        built += [_fine_balance(strategy.weight, margin) for margin in (-1, 1)]
    if strategy.key_name in ("f", "g"):
        built += COST_PROBES
    rng = Random("probes")
    drawn = [random_graph(rng, 7, two_way=index % 2 == 1) for index in range(6)]
    if strategy.key_name == "f":
        # Under small costs, a count of steps outweighs h.
        drawn += [disguise(graph, rng, 1 / 16) for graph in drawn[:2]]
    return [graph for graph in built + drawn if _is_fair(strategy, graph)]


def _fine_balance(w: float, margin: int) -> Graph:
    return disguise(traps.balance(w, margin), Random("probes"), 1 / 1024)


def _first_large_failure(student: Student, strategy: Strategy) -> list[Judged]:
    """Some faults, such as a damaged heap, show only once many states are waiting."""
    rng = Random("large probes")
    graphs = (random_graph(rng, 24, two_way=True, extra_edges=120) for _ in range(30))
    return list(islice(filter(_is_flawed, (judge(student, strategy, g) for g in graphs)), 1))


def _is_fair(strategy: Strategy, graph: Graph) -> bool:
    needs_consistency = strategy.search.function == "weighted_astar"
    return is_consistent(graph) if needs_consistency else is_admissible(graph)


def _probe(student: Student, strategies: Sequence[Strategy]) -> list[Judged]:
    """The first strategy meets every probe, and the others only those where h counts."""
    runs: list[Judged] = []
    hangs = 0
    for index, strategy in enumerate(strategies):
        for graph in _probes(strategy):
            if hangs < 2 and (index == 0 or graph.estimates):
                runs.append(judge(student, strategy, graph))
                hangs += was_slow(runs[-1].run)
    return runs


def _is_at(corner: Mistake, failure: SearchFailure) -> bool:
    problem = failure.judged.run.problem
    if corner is path_mistakes.START_NOT_TESTED:
        return problem.is_goal(problem.start)
    return failure.mistake in (None, WRONG_PARENT)


def _is_flawed(judged: Judged) -> bool:
    return judged.flaw is not None


def _breaks_order(judged: Judged) -> bool:
    return bool(judged.slip or (judged.flaw and judged.flaw.mistake is WRONG_PARENT))


def _needs_more_than(theory: Theory, judged: Judged) -> bool:
    return _breaks_order(judged) and not (theory and explains(theory, judged))


def _has_mistake(mistake: Mistake | None, judged: Judged) -> bool:
    return judged.flaw is not None and judged.flaw.mistake is mistake


def _is_due_to(mistake: Mistake, failure: SearchFailure, shows: Shows) -> bool:
    if failure.mistake is path_mistakes.START_NOT_TESTED:
        return mistake is mistakes.GOAL_TEST_ON_GENERATION
    return shows(failure.judged)


def _example(student: Student, runs: Sequence[Judged], shows: Shows) -> Evidence | None:
    """A wrong result convinces more than a wrong order, so it is worth a larger graph."""

    def rank(judged: Judged) -> tuple[bool, int, bool, float]:
        graph = judged.run.problem
        assert isinstance(graph, Graph)
        costs = [cost for _source, _target, cost in graph.edges]
        fractional = any(cost % 1 for cost in costs)
        return not breaks_promise(judged), len(graph.states), fractional, sum(costs)

    smallest = min(filter(shows, runs), key=rank, default=None)
    if smallest is None:
        return None
    strategy, wrong_result = smallest.strategy, breaks_promise(smallest)
    latest = [smallest]

    def fails(graph: Graph) -> bool:
        judged = judge(student, strategy, graph)
        if shows(judged) and breaks_promise(judged) >= wrong_result:
            latest.append(judged)
        return latest[-1] is judged

    if isinstance(smallest.run.problem, Graph) and not was_slow(smallest.run):
        shrink(smallest.run.problem, fails, partial(_is_fair, strategy))
    return evidence(latest[-1], replayed=True)
