from grader.checking import Evidence, Table, translator
from searchkit.search.presentation import draw_problem

from .judge import map_of
from .judge_maps import TOWNS

_ = translator(__file__)


def display(student_id: str) -> Evidence:
    roads = map_of(student_id)
    rows = [
        [town, str(roads.h(town)), ", ".join(f"{t}:{c}" for t, c in sorted(roads.successors(town)))]
        for town in TOWNS
    ]
    return Evidence(
        figures=draw_problem(roads, _("Your map, with each road's cost and each town's h.")),
        tables=[Table(_("The same map as a table"), [_("Town"), "h", _("Roads and costs")], rows)],
    )
