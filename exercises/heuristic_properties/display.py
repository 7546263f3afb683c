from collections.abc import Sequence
from itertools import permutations

from grader.checking import Evidence, QuestionBlock, pick, translator
from searchkit.pools import pool_beside

from .judge import Roads, drawn

_ = translator(__file__)

ROADS = ["AB", "AC", "BG", "CG", "DB", "SA", "SC", "SD"]
NAMINGS = list(permutations("ABCD"))


def roads_with(costs: str, names: Sequence[str]) -> Roads:
    """`costs` has a digit for each of `ROADS`, and `names` replace A, B, C and D."""
    name = dict(zip("SABCDG", ["S", *names, "G"]))
    return sorted((name[road[0]], name[road[1]], int(cost)) for road, cost in zip(ROADS, costs))


def map_of(student_id: str) -> Roads:
    pool, first = pool_beside(__file__, "costs.json"), pool_beside(__file__, "first_maps.json")
    entry = pick(pool, student_id, "heuristic_properties", before=[first])
    if isinstance(entry, list):  # The first edition lists whole maps.
        return [(a, b, cost) for a, b, cost in entry]
    return roads_with(entry, pick(NAMINGS, student_id, "heuristic_properties names"))


def display(student_id: str) -> list[QuestionBlock]:
    roads = map_of(student_id)
    figures = drawn(roads, "G", None).figures
    one = _(
        "Give a heuristic that is admissible, equals the true cost at S, and is not consistent."
    )
    two = _(
        "Give two admissible heuristics. Neither may dominate the other, one at least must equal "
        "the true cost in each town, and their sum must not be admissible."
    )
    return [
        QuestionBlock(answers, title, Evidence(f"{text}\nroads = {roads}", figures=figures))
        for answers, title, text in (
            (["admissible_only"], _("Admissible, but not consistent"), one),
            (["first_heuristic", "second_heuristic"], _("A sum that overestimates"), two),
        )
    ]
