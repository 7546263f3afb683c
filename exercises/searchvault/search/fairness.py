"""Give every student the same hidden cases, under names of their own.

A graph that is drawn for one student, or only its scale or its order of children, now and then
hides a mistake that another student's shows. Names that keep their order hide nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from grader.checking import Student
from searchkit.search import Case, expect
from searchlab import Graph


def same_for_all(cases: Callable[[Random], Iterable[Case]]) -> Callable[[Student, Random], None]:
    """Makes a hidden check of a function that draws its cases. It draws the same ones each time."""

    def drawn() -> Iterable[Case]:
        return cases(Random(cases.__name__))

    def check(student: Student, rng: Random) -> None:
        prefix = "".join(rng.choices(ascii_lowercase, k=2))
        expect(student, (_renamed(case, prefix) for case in drawn()))

    check.__name__, check.__doc__ = cases.__name__, cases.__doc__
    check.__module__ = cases.__module__
    vars(check)["cases"] = drawn
    return check


def _renamed(case: Case, prefix: str) -> Case:
    graph = case.problem
    if not isinstance(graph, Graph) or not isinstance(graph.start, str):
        return case
    edges = [(prefix + source, prefix + target, cost) for source, target, cost in graph.edges]
    goals = {prefix + goal for goal in graph.goals}
    estimates = {prefix + state: h for state, h in graph.estimates.items()}
    return replace(
        case, problem=Graph(edges, prefix + graph.start, goals, estimates, graph.two_way)
    )
