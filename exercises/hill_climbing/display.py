from itertools import permutations

from grader.checking import Evidence, QuestionBlock, number, pick, translator
from searchkit.local.pictures import draw_landscape
from searchkit.pools import pool_beside
from searchlab.local import Landscape

_ = translator(__file__)

LETTERS = "ABCDE"
_ORDERS = list(permutations(range(len(LETTERS))))


def read_line(line: str) -> tuple[list[int], list[int]]:
    """A digit for each height, then a hexadecimal digit for each marked state."""
    heights, places = line.split()
    return list(map(int, heights)), [int(digit, 16) for digit in places]


def question_for(student_id: str) -> tuple[Landscape, dict[str, int]]:
    """The student's landscape, and the state that each letter stands on."""
    first = pool_beside(__file__, "first_landscapes.json")
    pool = pool_beside(__file__, "landscapes.json")
    entry = pick(pool, student_id, "hill_climbing", before=[first])
    if isinstance(entry, dict):  # The first edition has its letters from left to right.
        return Landscape(entry["heights"]), dict(zip(LETTERS, entry["places"]))
    heights, places = read_line(entry)
    order = pick(_ORDERS, student_id, "hill_climbing letters")
    return Landscape(heights), {letter: places[index] for letter, index in zip(LETTERS, order)}


def display(student_id: str) -> list[QuestionBlock]:
    title = _("Name the places A to E")
    return [QuestionBlock(["landscape_features"], title, landscape_of(student_id))]


def landscape_of(student_id: str) -> Evidence:
    landscape, places = question_for(student_id)
    letters = {state: letter for letter, state in places.items()}
    heights = ", ".join(map(number, landscape.heights))
    where = ", ".join(f"{letter} = {state}" for letter, state in places.items())
    return Evidence(
        text=_("Values from state 0 on: {heights}. States: {where}.", heights=heights, where=where),
        figures=[draw_landscape(landscape, _("Your landscape."), letters=letters)],
    )
