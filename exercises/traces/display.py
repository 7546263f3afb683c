from grader.checking import Evidence, QuestionBlock, Table, translator
from searchkit.search.presentation import draw_problem

from .judge import map_of
from .judge_maps import TOWNS

_ = translator(__file__)

# Each search's title, and which town it removes.
_SEARCHES = {
    "bfs": (
        _.lazy("Breadth-first search"),
        _.lazy("Remove the front town; neighbours join at the back. End when G is added."),
    ),
    "dfs": (
        _.lazy("Depth-first search"),
        _.lazy("Remove the front town; neighbours join at the front. End when G is removed."),
    ),
    "ucs": (
        _.lazy("Uniform-cost search"),
        _.lazy("Remove the town of least g. End when G is removed."),
    ),
    "greedy": (
        _.lazy("Greedy search"),
        _.lazy("Remove the town of least h. End when G is removed."),
    ),
    "astar": (
        _.lazy("A* search"),
        _.lazy("Remove the town of least g + h. End when G is removed."),
    ),
    "weighted": (
        _.lazy("Weighted A*"),
        _.lazy("Remove the town of least g + 2h. End when G is removed."),
    ),
}
_UNINFORMED = ("bfs", "dfs", "ucs")


def display(student_id: str) -> list[Evidence | QuestionBlock]:
    roads = map_of(student_id)
    rows = [
        [town, str(roads.h(town)), ", ".join(f"{t}:{c}" for t, c in sorted(roads.successors(town)))]
        for town in TOWNS
    ]
    table = Table(_("Your map as a table"), [_("Town"), "h", _("Roads and costs")], rows)
    plain = draw_problem(roads, _("Your map, with each road's cost."), with_h=False)
    with_h = draw_problem(roads, _("Your map, with each road's cost and each town's h."))
    searches = [
        QuestionBlock(
            [f"{name}_table", f"{name}_route", f"{name}_route_cost"],
            str(title),
            Evidence(str(rule), figures=plain if name in _UNINFORMED else with_h),
        )
        for name, (title, rule) in _SEARCHES.items()
    ]
    passes = Evidence(_("List the threshold of each pass, beginning with h(S)."), figures=with_h)
    return [Evidence(tables=[table]), *searches, QuestionBlock(["ida_thresholds"], "IDA*", passes)]
