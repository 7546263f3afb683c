"""What the diagnoses of the depth-first searches share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from grader.checking import Failure, Finding, Student
from searchkit.depthfirst import Judged
from searchkit.paths import Search
from searchkit.paths.flaws import solvable
from searchlab import Graph
from searchvault.bestfirst.corners import unusual_probes
from searchvault.depthfirst import mistakes, traps
from searchvault.graphs import is_admissible
from searchvault.graphs.leftovers import leftover_finding
from searchvault.probing import Cause, findings, gather, worth_probing

# More states than a probe has, unless it is a long corridor.
_FAR = 7


def diagnose_with(
    student: Student,
    failures: Sequence[Failure],
    search: Search,
    probes: Iterable[Judged],
    causes: Sequence[Cause[Judged]],
    retry: Callable[[Judged, Graph], Judged],
) -> list[Finding]:
    """The first of `causes` that a probe shows is named, so each may rely on those before it."""
    if not worth_probing(failures):
        return []
    if student.has(search.function) and (
        kept := leftover_finding(student, failures, search, "deepening")
    ):
        return [kept]
    runs = gather(probes)
    flawed = [judged for judged in runs if judged.flaw]
    cause = next((each for each in causes if any(map(each.shows, flawed))), None)
    if not flawed and search.uses_h:
        runs, cause = unusual_probes(partial(retry, runs[0]))
    return findings(failures, runs, cause, retry, is_admissible)


def both_ways(*graphs: Graph) -> list[Graph]:
    """Each graph, then with its children in the opposite order and its inner names reversed."""
    found = []
    for graph in graphs:
        inner = sorted(set(graph.states) - graph.goals - {graph.start})
        name = {state: state for state in graph.states} | dict(zip(inner, inner[::-1]))
        edges = [(name[source], name[target], cost) for source, target, cost in graph.edges[::-1]]
        estimates = {name[state]: value for state, value in graph.estimates.items()}
        found += [graph, Graph(edges, graph.start, graph.goals, estimates)]
    return found


def graph_of(judged: Judged) -> Graph:
    assert isinstance(judged.run.problem, Graph)
    return judged.run.problem


def on_a_tree(judged: Judged) -> bool:
    return traps.has_one_route_each(graph_of(judged))


def misses_path(judged: Judged) -> bool:
    """It returned None although there is a path, and no check knows why."""
    unexplained = judged.flaw is not None and judged.flaw.mistake is None
    return judged.symptom == "path" and judged.run.value is None and unexplained


def _stops_short(judged: Judged) -> bool:
    graph, expanded = graph_of(judged), set(judged.run.expanded)
    return misses_path(judged) and _FAR < len(expanded) < len(graph.states) - 1


def _never_gives_up(judged: Judged) -> bool:
    graph = graph_of(judged)
    return judged.symptom == "endless" and not solvable(graph) and traps.is_acyclic(graph)


def _loses_a_route(judged: Judged) -> bool:
    symptoms = ("next", "missed", "gave_up", "skipped", "too_long", "false_failure")
    return judged.symptom in symptoms and not on_a_tree(judged)


def _goes_round(judged: Judged) -> bool:
    symptoms = ("endless", "loop", "false_cutoff")
    return judged.symptom in symptoms and not traps.is_acyclic(graph_of(judged))


# An endless search where there is a path has some other cause than the ones that follow.
STUCK: Cause[Judged] = Cause(
    None,
    lambda j: j.symptom == "endless" and solvable(graph_of(j)) and traps.is_acyclic(graph_of(j)),
)
# For a long corridor, after the causes that would show on a short one too.
CAPS_THE_DEPTH = Cause(mistakes.CAPS_THE_DEPTH, _stops_short)
NEVER_GIVES_UP = Cause(mistakes.NEVER_GIVES_UP, _never_gives_up)
NO_CYCLE_CHECK = Cause(mistakes.NO_CYCLE_CHECK, _goes_round)
NOT_DEPTH_FIRST: Cause[Judged] = Cause(
    mistakes.NOT_DEPTH_FIRST, lambda judged: judged.symptom in ("went_back", "left_behind")
)
# A search that loses routes on a tree too is not doing so for having seen their states.
LOST_ON_A_TREE: Cause[Judged] = Cause(
    None,
    lambda j: j.symptom not in ("", "path", "endless", "accident") and on_a_tree(j),
)
SHARED_VISITED_SET = Cause(mistakes.SHARED_VISITED_SET, _loses_a_route)
