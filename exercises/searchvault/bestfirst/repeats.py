"""Tell a search that repeats equal routes from one that never looks for a repeated state."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Evidence, Failure, Finding, Student, show, translator
from searchkit.paths import Search, draw, run_search, snippet
from searchkit.paths.mistakes import NO_DUPLICATE_CHECK
from searchlab import Graph
from searchvault.bestfirst.mistakes import REPEATS_EQUAL_ROUTES

_ = translator(__file__)


def equal_routes_finding(
    student: Student, failures: Sequence[Failure], search: Search
) -> Finding | None:
    if any(failure.mistake is not NO_DUPLICATE_CHECK for failure in failures):
        return None
    equal, dearer = (run_search(student, search, _two_routes(cost)) for cost in (1, 2))
    if equal.failure or dearer.failure or equal.expanded.count("B") <= dearer.expanded.count("B"):
        return None
    most = dearer.expanded.count("B")
    example = Evidence(
        text=_("Both routes to B cost 2, and your search expanded B for each of them."),
        got=show(equal.expanded),
        figures=draw(equal, _("The problem.")),
        snippet=snippet(equal, f"assert problem.expanded.count('B') <= {most}, problem.expanded"),
        size=4,
    )
    return Finding(REPEATS_EQUAL_ROUTES, failures, example)


def _two_routes(cost: float) -> Graph:
    """The direct route to B is found first, so a right search has no outdated entry for it."""
    return Graph([("S", "A", 1), ("S", "B", 2), ("A", "B", cost), ("B", "G", 5)], "S", "G")
