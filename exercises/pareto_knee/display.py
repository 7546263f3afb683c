from grader.checking import Evidence, translator
from searchkit.maps import TERRAIN
from searchkit.search.presentation import draw_problem

_ = translator(__file__)


def display(student_id: str) -> Evidence:
    return Evidence(figures=draw_problem(TERRAIN, _("The terrain Terrain.random(42).")))
