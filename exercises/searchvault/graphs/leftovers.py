"""Spot a search that keeps data from one call to the next. It would mislead any other probe."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Evidence, Failure, Finding, Student, show, translator
from searchkit.paths import Search, draw, run_search, snippet
from searchkit.paths.mistakes import KEEPS_STATE_BETWEEN_CALLS
from searchlab import Graph

_ = translator(__file__)
# With one route only, even random tie-breaks give the same result twice.
_CORRIDOR = Graph([("S", "A", 1), ("A", "G", 1)], "S", "G")


def leftover_finding(
    student: Student, failures: Sequence[Failure], search: Search, driver: str = "search"
) -> Finding | None:
    student.restart()
    first = run_search(student, search, _CORRIDOR, driver=driver)
    if first.failure:
        return None
    second = run_search(student, search, _CORRIDOR, driver=driver)
    if show(first.value) == show(second.value) and not second.failure:
        return None
    lines = snippet(first, result="first").split("\n")
    again = lines[-1].replace("first", "second", 1)
    example = Evidence(
        text=_("The same call, made twice in a row, gave two different results."),
        expected=show(first.value),
        got=second.failure.message if second.failure else show(second.value),
        figures=draw(first, _("The problem.")),
        snippet="\n".join([*lines, again, "assert first and first == second, (first, second)"]),
        size=len(_CORRIDOR.states),
    )
    return Finding(KEEPS_STATE_BETWEEN_CALLS, failures, example)
