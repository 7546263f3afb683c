"""One run of a student's search on one problem."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from grader.checking import Failure, Student
from grader.sandbox.records import Opaque
from searchlab import Graph, Problem, Terrain
from searchlab.drivers import describe
from searchlab.problem import State


@dataclass(frozen=True)
class Search:
    """How to call it: `function(problem, [h,] *arguments)`."""

    function: str
    uses_h: bool = True
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Run:
    """`expanded` holds hashable values, but the student chose them: they may not be states."""

    search: Search
    problem: Problem
    expanded: list[State]
    value: Any
    failure: Failure | None
    printed: str
    budget: int


def budget_for(problem: Problem) -> int:
    """Room for every leftover entry to be expanded, and every state asked for, several times."""
    if isinstance(problem, Graph):
        return 100 + 10 * len(problem.edges) * (1 + problem.two_way)
    if isinstance(problem, Terrain):
        return 100 + 20 * len(problem.grid) * len(problem.grid[0])
    raise TypeError(f"Give a budget for a {type(problem).__name__}.")


def run_search(
    student: Student,
    search: Search,
    problem: Problem,
    budget: int | None = None,
    driver: str = "search",
) -> Run:
    """Never raises for the student's fault: see `failure`."""
    budget = budget or budget_for(problem)
    outcome = student.attempt(
        f"searchlab.drivers.{driver}:run",
        search.function,
        describe(problem),
        search.uses_h,
        search.arguments,
        budget,
    )
    expanded = as_states(outcome.record)
    return Run(search, problem, expanded, outcome.value, outcome.failure, outcome.printed, budget)


def as_states(values: list[Any] | tuple[Any, ...]) -> list[State]:
    """Hashable values. A row of a NumPy array arrives as a list, and stands for a tuple."""
    try:
        hash(tuple(values))
    except TypeError:
        return [_hashable(value) for value in values]
    return list(values)


def _hashable(value: Any) -> State:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    if isinstance(value, dict | set):
        return Opaque(type(value).__name__, "{…}")
    return value
