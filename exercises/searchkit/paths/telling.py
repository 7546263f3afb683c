"""States, paths and problems as a student reads them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from grader.checking import Figure, show
from searchkit.drawing import draw_graph, draw_terrain
from searchkit.paths.runs import Run
from searchlab import Graph, Problem, Terrain
from searchlab.problem import State

SMALL_GRAPH = 9
_LONG_PATH = 14


def label(state: State) -> str:
    return state if isinstance(state, str) and 0 < len(state) <= 20 else show(state, 60)


def arrows(path: Sequence[State]) -> str:
    if len(path) <= _LONG_PATH:
        return " → ".join(map(label, path))
    return f"{arrows(path[:6])} → … → {arrows(path[-3:])}"


def best_path(problem: Problem, fewest_steps: bool = False) -> list[State] | None:
    """Found by trying every path, so only on a graph small enough to draw."""
    if not isinstance(problem, Graph) or len(problem.states) > SMALL_GRAPH:
        return None

    def completions(path: list[State]) -> Iterator[list[State]]:
        if problem.is_goal(path[-1]):
            yield path
            return
        for child, _cost in problem.successors(path[-1]):
            if child not in path:
                yield from completions([*path, child])

    return min(
        completions([problem.start]), key=len if fewest_steps else problem.cost, default=None
    )


def draw(
    run: Run,
    caption: str,
    path: Sequence[State] = (),
    best: Sequence[State] = (),
    marked: Iterable[State] = (),
) -> list[Figure]:
    """The run's problem, or nothing if it is too large to draw."""
    return draw_problem(run.problem, caption, run.search.uses_h, path, best, marked, run.expanded)


def draw_problem(
    problem: Problem,
    caption: str,
    with_h: bool = True,
    path: Sequence[State] = (),
    best: Sequence[State] = (),
    marked: Iterable[State] = (),
    expanded: Iterable[State] = (),
) -> list[Figure]:
    if isinstance(problem, Terrain):
        cells = {cell: cell for cell in problem.states}
        return [
            draw_terrain(
                problem.grid,
                caption,
                expanded=[cells[state] for state in expanded if state in cells],
                path=path,
                best=best,
                marked=[cells[state] for state in marked if state in cells],
                start=problem.start,
                goal=problem.goal,
            )
        ]
    if not isinstance(problem, Graph) or len(problem.states) > SMALL_GRAPH + 3:
        return []
    figure = draw_graph(
        [(label(source), label(target), cost) for source, target, cost in problem.edges],
        caption,
        start=label(problem.start),
        goals=map(label, problem.goals),
        h={label(state): problem.h(state) for state in problem.states} if with_h else None,
        path=[label(state) for state in path],
        best=[label(state) for state in best],
        marked=map(label, marked),
        two_way=problem.two_way,
    )
    return [figure]


def snippet(run: Run, *assertions: str, result: str = "path") -> str:
    """Lines to paste into a notebook. They may use `case`, `problem.expanded` and the result."""
    case, search = run.problem, run.search
    fields = case.arguments()
    if isinstance(case, Graph):
        unused = [name for name in ("estimates", "two_way") if not fields[name]]
        for name in unused if search.uses_h else {*unused, "estimates"}:
            del fields[name]
    listed = "".join(f"    {name}={value!r},\n" for name, value in fields.items())
    arguments = ["problem", *["case.h"] * search.uses_h, *map(repr, search.arguments)]
    kind = type(case).__name__
    lines = [
        f"from searchlab import {kind}, Watched\n",
        f"case = {kind}(\n{listed})",
        f"problem = Watched(case, limit={run.budget})",
        f"{result} = {search.function}({', '.join(arguments)})",
    ]
    return "\n".join([*lines, *assertions])
