"""The legal steps of simulated annealing."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from grader.checking import Figure, number, translator
from searchkit.drawing.chart import Series, draw_chart
from searchkit.functions import is_number
from searchkit.local import Flaw, Task, walks
from searchkit.local.pictures import draw_landscape
from searchlab.local import Landscape, LocalProblem
from searchlab.problem import State

_ = translator(__file__)

_MOST_DRAWN = 200


def _annealing(
    walk: Any, problem: LocalProblem, start: State, temperatures: Sequence[float]
) -> Flaw | None:
    if flaw := walks.malformed(walk, problem, start):
        return flaw
    for step, (before, after) in enumerate(pairwise(walk), 1):
        neighbours = problem.neighbours(before)
        if after == before and min(map(problem.value, neighbours)) >= problem.value(before):
            return Flaw(_("The search stays where it is, although no neighbour is worse."), step)
        if after != before and after not in neighbours:
            return walks.jump(step)
    if len(walk) > len(temperatures) + 1:
        return Flaw(_("The list has more steps than temperatures."), len(temperatures) + 1)
    if len(walk) <= len(temperatures) and not problem.is_goal(walk[-1]):
        return Flaw(_("The list has fewer steps than temperatures."), len(walk) - 1)
    return None


def _draw_move(_result: Any, loss: float, _setting: float) -> list[Figure]:
    caption = _("From state 0 to state 1, the loss is {loss}.", loss=number(loss))
    return [draw_landscape(Landscape([max(loss, 0), max(-loss, 0)]), caption)]


def _draw_schedule(result: Any, _initial: float, _alpha: float, minimum: float) -> list[Figure]:
    if not isinstance(result, tuple) or not result or not all(map(is_number, result)):
        return []
    points = list(enumerate(result[:_MOST_DRAWN], 1))
    series = [
        Series(_("Your temperatures"), points),
        Series(_("The minimum"), [(0, minimum), (len(points) + 1, minimum)], "dashed"),
    ]
    return [draw_chart(series, _("Your schedule."), x_label=_("step"), y_label=_("temperature"))]


ACCEPTANCE = Task("acceptance_probability", draw=_draw_move)
TEMPERATURE = Task("temperature_for", draw=_draw_move)
SCHEDULE = Task("geometric_schedule", draw=_draw_schedule)
ANNEALING = walks.task("simulated_annealing", _annealing)
