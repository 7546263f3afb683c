"""Cut a failing case down to one that a student can follow by hand.

No step makes a route cheaper or an estimate larger in proportion, so an h that was admissible or
consistent stays so.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from grader.checking import Student
from searchkit.diagnosis.probes import SLOW_FAULTS, Test, fault_of
from searchkit.graphs import LETTERS, has_whole_costs, renamed, with_edges
from searchkit.search import Verdict, judge
from searchlab import Graph, Grid
from searchlab.graph import Edge

# A run that ends in an accident may have spent its whole budget.
_RUNS, _RUNS_AFTER_AN_ACCIDENT = 40, 12
_FINEST_SCALE = 4096


def sort_key(verdict: Verdict) -> tuple[bool, bool, int, bool, float]:
    """A wrong result convinces more than a wrong order, so it is worth a larger graph."""
    graph = verdict.case.problem
    if isinstance(graph, Grid):
        costs: list[float] = [cost or 0 for row in graph.grid for cost in row]
        size = len(costs)
    else:
        assert isinstance(graph, Graph)
        size, costs = len(graph.states), [cost for _source, _target, cost in graph.edges]
    # A start that is a goal is a special case, and a poor example of anything else.
    is_odd = verdict.run.failure is not None or graph.is_goal(graph.start)
    return is_odd, not verdict.shortfall, size, not has_whole_costs(graph), sum(costs)


def shrink(
    student: Student, verdict: Verdict, still_shows: Test, is_fair: Callable[[Graph], bool]
) -> Verdict:
    """The verdict on the smallest fair graph found that goes wrong in the same way."""
    if fault_of(verdict) in SLOW_FAULTS or not still_shows(verdict):
        return verdict
    runs = _RUNS_AFTER_AN_ACCIDENT if verdict.run.failure else _RUNS
    tried = {repr(verdict.case.problem)}

    def simpler(simplify: Callable[[Any], Iterator[Any]], most_runs: int) -> Verdict | None:
        assert verdict.flaw
        for graph in simplify(verdict.case.problem):
            if len(tried) > most_runs:
                break
            is_usable = isinstance(graph, Grid) or (graph.edges and is_fair(graph))
            if repr(graph) not in tried and is_usable:
                tried.add(repr(graph))
                new = judge(student, replace(verdict.case, problem=graph))
                is_alike = new.flaw and new.flaw.message == verdict.flaw.message
                is_as_clear = new.shortfall or not verdict.shortfall
                if is_alike and new.mistake is verdict.mistake and is_as_clear and still_shows(new):
                    return new
        return None

    is_grid = isinstance(verdict.case.problem, Grid)
    for simplify in _FOR_GRIDS if is_grid else _FOR_GRAPHS:
        while smaller := simpler(simplify, runs - 1):
            verdict = smaller
    return verdict if is_grid else simpler(_with_plain_names, runs) or verdict


def _with_fewer_parts(graph: Graph) -> Iterator[Graph]:
    inner = [state for state in graph.states if state != graph.start and state not in graph.goals]
    for state in reversed(inner):
        yield with_edges(graph, [edge for edge in graph.edges if state not in edge[:2]])
    for goal in sorted(graph.goals) if len(graph.goals) > 1 else ():
        yield Graph(graph.edges, graph.start, graph.goals - {goal}, graph.estimates, graph.two_way)
    for state in inner:
        yield with_edges(graph, _bypassing(graph, state))
    for index in range(len(graph.edges)):
        yield with_edges(graph, graph.edges[:index] + graph.edges[index + 1 :])


def _bypassing(graph: Graph, state: object) -> list[Edge]:
    costs = {(a, b): cost for a, b, cost in graph.edges if state not in (a, b)}
    for source, before in graph.predecessors(state):
        for target, after in graph.successors(state):
            known = (source, target) in costs or (graph.two_way and (target, source) in costs)
            if not known and source != target and state not in (source, target):
                costs[source, target] = before + after
    return [(source, target, cost) for (source, target), cost in costs.items()]


def _with_smaller_numbers(graph: Graph) -> Iterator[Graph]:
    costs = [cost for _source, _target, cost in graph.edges]
    denominator = max((float(cost).as_integer_ratio()[1] for cost in costs), default=1)
    ratios = [(denominator, 1)] * (1 < denominator <= _FINEST_SCALE)
    ratios += [(1, 10), (1, 3), (1, 2)] * (max(costs, default=0) > 12)
    for times, over in ratios:
        edges: list[Edge] = [(a, b, math.ceil(cost * times / over)) for a, b, cost in graph.edges]
        estimates = {state: int(h * times // over) for state, h in graph.estimates.items()}
        yield Graph(edges, graph.start, graph.goals, estimates, graph.two_way)


def _with_plain_names(graph: Graph) -> Iterator[Graph]:
    """S, A, B and so on to G, in their former order so that ties fall as before."""
    inner = sorted(set(graph.states) - graph.goals - {graph.start})
    if len(graph.goals) == 1 and len(inner) <= len(LETTERS):
        yield renamed(graph, {graph.goal: "G", graph.start: "S", **dict(zip(inner, LETTERS))})


def _without_a_line(grid: Grid) -> Iterator[Grid]:
    """Without one row or one column, the outer ones first."""
    ends = [grid.place(grid.start), grid.place(grid.goal)]
    for axis, size in enumerate((len(grid.rows), len(grid.rows[0]))):
        lines = set(range(size)) - {end[axis] for end in ends}
        for line in sorted(lines, key=lambda each: (min(each, size - 1 - each), each)):
            rows: list[Any] = list(grid.rows)
            if axis:
                rows = [row[:line] + row[line + 1 :] for row in rows]
            else:
                del rows[line]
            start, goal = (
                grid.place((r - (not axis and r > line), c - (axis and c > line))) for r, c in ends
            )
            yield _changed(grid, rows=rows, start=start, goal=goal)


def _with_plainer_ground(grid: Grid) -> Iterator[Grid]:
    plain = min((key for key, cost in grid.cells.items() if cost), key=grid.cells.__getitem__)
    for r, c in map(grid.place, grid.states):
        if grid.rows[r][c] != plain:
            rows: list[Any] = list(grid.rows)
            rows[r] = (
                rows[r][:c] + (plain if isinstance(rows[r], str) else [plain]) + rows[r][c + 1 :]
            )
            yield _changed(grid, rows=rows)


def _changed(grid: Grid, **fields: Any) -> Grid:
    return Grid(**grid.arguments() | fields)


Simplify = Callable[[Any], Iterator[Any]]
_FOR_GRAPHS: tuple[Simplify, ...] = _with_fewer_parts, _with_smaller_numbers
_FOR_GRIDS: tuple[Simplify, ...] = _without_a_line, _with_plainer_ground
