"""The student's runs on the terrain, side by side."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Figure, translator
from searchkit.drawing import Series, draw_chart
from searchkit.maps import TERRAIN_OPTIMUM
from searchkit.search import Verdict
from searchkit.search.presentation import draw_problem

_ = translator(__file__)


def draw_sweep(runs: Sequence[Verdict]) -> list[Figure]:
    figures = []
    costs = []
    for verdict in runs:
        w, path = float(verdict.case.parameters["w"]), verdict.path or []
        costs.append((w, verdict.case.length(path)))
        caption = _(
            "w = {w}: your search made {count} expansions, for a path of cost {cost}.",
            w=w,
            count=len(verdict.run.events),
            cost=verdict.case.length(path),
        )
        figures += draw_problem(
            verdict.case.problem, caption, path=path, expanded=verdict.run.events
        )
    series = [
        Series(_("your path's cost"), costs),
        Series(_("the bound, w·C*"), [(w, w * TERRAIN_OPTIMUM) for w, _cost in costs], "dashed"),
    ]
    caption = _("The cost of your path for each weight. It must stay on or below the bound.")
    return [*figures, draw_chart(series, caption, x_label="w", y_label=_("cost"))]
