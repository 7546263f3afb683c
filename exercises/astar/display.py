from grader.checking import Evidence, translator
from searchkit.maps import ROAD_MAP
from searchkit.search.presentation import draw_problem

_ = translator(__file__)


def display(student_id: str) -> Evidence:
    return Evidence(
        figures=draw_problem(ROAD_MAP, _("The road map, with each road's cost and each town's h."))
    )
