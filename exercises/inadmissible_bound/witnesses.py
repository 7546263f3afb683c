"""Run the student's witnesses, and set each cost against w·C*."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from grader.checking import Evidence, Failure, Figure, Mistake, Student, translator
from searchkit.drawing import Series, draw_chart
from searchkit.maps import TERRAIN
from searchkit.search.presentation import draw_problem
from searchlab import Graph
from searchvault.graphs import optimal_cost, optimal_path
from searchvault.weighted import weighted_run

from . import mistakes
from .formulas import overestimated
from .judge import read_factor, read_graph
from .worst import unusual_worst, usual_worst, worst_path

_ = translator(__file__)

_DRAWN_WEIGHTS = (1, 1.1, 1.25, 1.5, 2)


def breaks(cost: float, w: float, optimum: float) -> bool:
    """Whether the cost is above w times the optimum, by more than rounding could explain."""
    return cost > w * optimum and not math.isclose(cost, w * optimum, rel_tol=1e-12)


def expect_terrain_witness(student: Student) -> None:
    k, w = read_factor(student, "terrain_k"), _weight(student, "terrain_w")
    optimum, run = optimal_cost(TERRAIN), usual_worst(k * w)
    if breaks(run.cost, w, optimum):
        return
    message, credit = _holds(run.cost, w, optimum), 0.0
    if k <= 1:
        mistake = mistakes.ADMISSIBLE_HEURISTIC
    elif breaks(unusual_worst(k * w).cost, w, optimum):
        mistake, credit = mistakes.DEPENDS_ON_TIES, 0.5
    else:
        mistake = _why_it_holds(run.cost, optimum)

    def example() -> Evidence:
        caption = _("The terrain, searched with k = {k} and w = {w}.", k=k, w=w)
        best = optimal_path(TERRAIN) or ()
        terrain = draw_problem(TERRAIN, caption, path=run.path, best=best, expanded=run.expanded)
        chart = _chart(lambda x: weighted_run(TERRAIN, k * x).cost, w, run.cost, optimum)
        return Evidence(message, figures=[chart, *terrain])

    raise Failure(message, mistake=mistake, example=example, credit=credit)


def expect_graph_witness(student: Student) -> None:
    graph, w = read_graph(student), _weight(student, "witness_w")
    optimum = optimal_cost(graph)
    if optimum == math.inf:
        raise Failure(_("Your graph has no path from S to G. Its edges are one-way."))
    path = worst_path(graph, w)
    cost = graph.cost(path)
    too_high = overestimated(graph.edges, "G", {state: graph.h(state) for state in graph.states})
    if too_high and breaks(cost, w, optimum):
        return
    if breaks(graph.cost(worst_path(graph, w, reopen=False)), w, optimum):
        mistake = mistakes.RELIES_ON_NO_REOPENING
    else:
        mistake = _why_it_holds(cost, optimum) if too_high else mistakes.ADMISSIBLE_HEURISTIC
    message = _holds(cost, w, optimum)
    raise Failure(message, mistake=mistake, example=lambda: _told(graph, w, too_high, message))


def _told(graph: Graph, w: float, too_high: Sequence[str], message: str) -> Evidence:
    path, best = worst_path(graph, w), optimal_path(graph) or []
    caption = _("Your graph. Any state where h overestimates is ringed.")
    drawn = draw_problem(graph, caption, path=path, best=best, marked=too_high)
    chart = _chart(
        lambda x: graph.cost(worst_path(graph, x)), w, graph.cost(path), graph.cost(best)
    )
    return Evidence(message, figures=[*drawn, chart], size=len(graph.states))


def _weight(student: Student, name: str) -> float:
    w = read_factor(student, name)
    if w < 1:
        raise Failure(_("{name} must be at least 1.", name=name), mistake=mistakes.WEIGHT_BELOW_ONE)
    return w


def _why_it_holds(cost: float, optimum: float) -> Mistake:
    return mistakes.WITHIN_THE_BOUND if breaks(cost, 1, optimum) else mistakes.HARMLESS_OVERESTIMATE


def _holds(cost: float, w: float, optimum: float) -> str:
    return _(
        "The bound holds: at worst the path costs {cost}, and w·C* is {w} × {optimum} = {bound}.",
        cost=cost,
        w=w,
        optimum=optimum,
        bound=w * optimum,
    )


def _chart(cost_at: Callable[[float], float], w: float, cost: float, optimum: float) -> Figure:
    costs = {x: cost_at(x) for x in _DRAWN_WEIGHTS if x != w} | {w: cost}
    series = [
        Series(_("Cost with your h"), sorted(costs.items())),
        Series(_("The bound w·C*"), [(x, x * optimum) for x in sorted(costs)], "dashed"),
        Series(_("Your w"), [(w, cost)], "points"),
    ]
    caption = _("The bound is broken where the cost lies above the dashed line.")
    return draw_chart(series, caption, x_label=_("Weight w"), y_label=_("Cost"))
