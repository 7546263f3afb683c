from grader.checking import Evidence, translator
from searchkit.drawing import draw_puzzle
from searchlab.puzzle import view

from .judge import EXAMPLE, draw_view

_ = translator(__file__)


def display(student_id: str) -> Evidence:
    seen = draw_view(view(EXAMPLE, (1, 2)), _("Its view for the pattern (1, 2)."))
    return Evidence(figures=[draw_puzzle(EXAMPLE, _("The board.")), seen])
