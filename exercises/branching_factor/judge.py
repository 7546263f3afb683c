"""A value of b* is verified by putting it back into its equation."""

from __future__ import annotations

from typing import NamedTuple

from grader.checking import Evidence, Failure, Student, pick, show, translator
from searchkit.pools import pool_beside

_ = translator(__file__)

FUNCTION = "effective_branching_factor"
# The statement's 0.01, with room for a bisection to 0.01 that is then rounded.
TOLERANCE = 0.0151


class Run(NamedTuple):
    """How many nodes one search generated, and how deep its solution was."""

    generated: int
    depth: int

    @property
    def call(self) -> str:
        return f"{FUNCTION}({self.generated}, {self.depth})"


class FunctionFailure(Failure):
    """A failure of the function, as opposed to one of the personal answers."""


def runs_for(student_id: str) -> dict[str, list[Run]]:
    """The id picks a group, then each heuristic's runs among those that the group offers."""
    pool, first = pool_beside(__file__, "groups.json"), pool_beside(__file__, "first_tables.json")
    entry = pick(pool, student_id, "branching_factor", before=[first])
    if isinstance(entry, list):  # The first edition lists whole tables instead.
        entry = {name: pick(each, student_id, f"branching_factor {name}") for name, each in entry}
    return {name: [Run(*run) for run in runs] for name, runs in entry.items()}


def tree_size(b: float, depth: int) -> float:
    """1 + b + … + b^depth. Products of floats reach infinity where powers would raise."""
    size = 1.0
    for _level in range(depth):
        size = size * b + 1
    return size


def as_number(value: object) -> float | None:
    if isinstance(value, list) and len(value) == 1:  # what SciPy's fsolve returns
        (value,) = value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if abs(value) < 1e300 else None


def is_right(value: object, run: Run) -> bool:
    b = as_number(value)
    if b is None or b < 1 - TOLERANCE:
        return False
    least, most = (tree_size(b + slack, run.depth) for slack in (-TOLERANCE, TOLERANCE))
    return least <= run.generated + 1 <= most


def told(value: object, run: Run) -> str:
    b = as_number(value)
    if b is None:
        return _("{call} returned {value}, not a number.", call=run.call, value=show(value, 80))
    if b < 0:
        return _("{call} returned {b}, but b* is at least 1.", call=run.call, b=b)
    return _(
        "{call} returned {b}. With that b, the tree holds {size} nodes, not {wanted}.",
        call=run.call,
        b=b,
        size=round(tree_size(b, run.depth), 2),
        wanted=run.generated + 1,
    )


def expect(student: Student, *runs: Run) -> None:
    for run in runs:
        outcome = student.attempt(None, FUNCTION, *run)
        if accident := outcome.failure:
            evidence = Evidence(text=run.call)
            raise FunctionFailure(
                accident.message, evidence=evidence, error=accident.error, fault=accident.fault
            )
        if not is_right(outcome.value, run):
            message = _("Your function does not return b* to within 0.01.")
            raise FunctionFailure(message, evidence=Evidence(text=told(outcome.value, run)))
