"""States, paths and problems as a student reads them."""

from collections.abc import Iterable, Sequence

from grader.checking import Figure, show
from searchkit.drawing import draw_graph, draw_terrain
from searchlab import Graph, Grid, Problem, Terrain
from searchlab.problem import State

_MOST_STATES_DRAWN, _MOST_CELLS_REPLAYED = 12, 100
_LONG_PATH = 14


def label(state: State) -> str:
    return state if isinstance(state, str) and 0 < len(state) <= 20 else show(state, 60)


def arrows(path: Sequence[State]) -> str:
    if len(path) <= _LONG_PATH:
        return " → ".join(map(label, path))
    return f"{arrows(path[:6])} → … → {arrows(path[-3:])}"


def _has_other_numbers(terrain: Terrain) -> bool:
    """In a grid whose 0 costs 1, a cost that is written in a cell would pass for its content."""
    cells = terrain.cells if isinstance(terrain, Grid) else {}
    return any(cost and str(key).isdecimal() and int(key) != cost for key, cost in cells.items())


def draw_problem(
    problem: Problem,
    caption: str,
    with_h: bool = True,
    path: Sequence[State] = (),
    best: Sequence[State] = (),
    marked: Iterable[State] = (),
    expanded: Iterable[State] = (),
    keyed: bool = False,
) -> list[Figure]:
    """One figure, or none if the problem is too large to draw. A replay needs it `keyed`."""
    if isinstance(problem, Terrain):
        cells = {cell: problem.place(cell) for cell in problem.states}
        is_small = len(problem.grid) * len(problem.grid[0]) <= _MOST_CELLS_REPLAYED
        return [
            draw_terrain(
                problem.grid,
                caption,
                expanded=[cells[state] for state in expanded if state in cells],
                path=[*map(problem.place, path)],
                best=[*map(problem.place, best)],
                marked=[cells[state] for state in marked if state in cells],
                start=problem.place(problem.start),
                goal=problem.place(problem.goal),
                keys={at: label(cell) for cell, at in cells.items()} if keyed and is_small else {},
                numbered=not _has_other_numbers(problem),
            )
        ]
    if not isinstance(problem, Graph) or len(problem.states) > _MOST_STATES_DRAWN:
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
