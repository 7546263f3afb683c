"""Vet the variants that the handout ships, and write them down without their answers."""

from __future__ import annotations

import json
from pathlib import Path
from random import Random

from searchkit.quiz import Variant
from searchvault.quiz.families import QUIZZES
from searchvault.quiz.family import Family

EXERCISES = Path(__file__).parents[2]
_PREFIXES = {"concepts": "concept", "search_costs": "costs"}


def pool_text(exercise_id: str) -> str:
    """JSON with a line for each variant."""
    entries = []
    for index, family in enumerate(QUIZZES[exercise_id], 1):
        variants = _variants(family)
        rows = ",\n".join(_json([[*given.values()], options]) for given, options in variants)
        entries.append(
            f'{{"name":"{_PREFIXES[exercise_id]}_{index}",\n"form":{_json(family.form._asdict())},\n'
            f'"fields":{_json([*variants[0].given])},"variants":[\n{rows}]}}'
        )
    return "[\n" + ",\n".join(entries) + "\n]\n"


def _variants(family: Family) -> list[Variant]:
    """No answer is right for more than a quarter of them, so a neighbour's is of little use."""
    rng = Random(family.id)
    variants: list[Variant] = []
    answers: list[object] = []
    while len(variants) < family.pool_size:
        variant = family.variant(rng, [each.given for each in variants])
        answer = family.solve(**variant.given).answer
        if answers.count(answer) < family.pool_size / 4:
            variants.append(variant)
            answers.append(answer)
    return variants


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
