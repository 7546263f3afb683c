"""The student's runs on the terrain, side by side."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checking import Figure, translator
from searchkit.bestfirst import Judged
from searchkit.drawing import Series, draw_chart
from searchkit.maps import TERRAIN_OPTIMUM
from searchkit.paths import draw

_ = translator(__file__)


def draw_sweep(runs: Sequence[Judged]) -> list[Figure]:
    figures = []
    costs = []
    for judged in runs:
        w, path = float(judged.strategy.weight), judged.path or []
        costs.append((w, judged.length(path)))
        caption = _(
            "w = {w}: your search made {count} expansions, for a path of cost {cost}.",
            w=w,
            count=len(judged.run.expanded),
            cost=judged.length(path),
        )
        figures += draw(judged.run, caption, path)
    series = [
        Series(_("your path's cost"), costs),
        Series(_("the bound, w·C*"), [(w, w * TERRAIN_OPTIMUM) for w, _cost in costs], "dashed"),
    ]
    caption = _("The cost of your path for each weight. It must stay on or below the bound.")
    return [*figures, draw_chart(series, caption, x_label="w", y_label=_("cost"))]
