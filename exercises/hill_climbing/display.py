import json
from pathlib import Path

from grader.course.identity import pick
from grader.i18n import number, translator
from grader.result import Evidence
from searchkit.local.pictures import draw_landscape
from searchlab.local import Landscape

_ = translator(__file__)

LETTERS = "ABCDE"
POOL = json.loads(Path(__file__).with_name("landscapes.json").read_bytes())


def question_for(student_id: str) -> tuple[Landscape, dict[str, int]]:
    """The student's landscape, and the state that each letter stands on."""
    variant = pick(POOL, student_id, "hill_climbing")
    return Landscape(variant["heights"]), dict(zip(LETTERS, variant["places"]))


def display(student_id: str) -> Evidence:
    landscape, places = question_for(student_id)
    letters = {state: letter for letter, state in places.items()}
    heights = ", ".join(map(number, landscape.heights))
    where = ", ".join(f"{letter} = {state}" for letter, state in places.items())
    return Evidence(
        text=_("Values from state 0 on: {heights}. States: {where}.", heights=heights, where=where),
        figures=[draw_landscape(landscape, _("Your landscape."), letters=letters)],
    )
