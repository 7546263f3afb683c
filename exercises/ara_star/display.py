from grader.checking import Evidence, translator
from searchkit.maps import TERRAIN, TERRAIN_OPTIMUM
from searchkit.search.presentation import draw_problem
from searchkit.search.referees.ara_star.pairs import draw_progress

_ = translator(__file__)

# One right run on the terrain, as (expansions so far, w, cost). Other ties move it a little.
SAMPLE_RUN = [(54, 5, 89), (54, 3, 89), (54, 2, 89), (190, 1.5, 78), (405, 1.2, 78), (487, 1, 78)]


def display(student_id: str) -> Evidence:
    return Evidence(
        text=_("A right ARA* has a first path early, and pays for the proof of optimality last."),
        figures=[
            *draw_problem(TERRAIN, _("The terrain of the example.")),
            draw_progress(SAMPLE_RUN, TERRAIN_OPTIMUM),
        ],
    )
