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
    for name, family in _named(exercise_id).items():
        variants = _variants(family)
        rows = ",\n".join(_json([[*given.values()], options]) for given, options in variants)
        entries.append(
            f'{{"name":"{name}",\n"form":{_json(family.form._asdict())},\n'
            f'"fields":{_json([*variants[0].given])},"variants":[\n{rows}]}}'
        )
    return "[\n" + ",\n".join(entries) + "\n]\n"


def spec_text(exercise_id: str) -> str:
    """The exercise's spec.json, with an answer and a point for each family."""
    spec = json.loads((EXERCISES / exercise_id / "spec.json").read_bytes())
    answers = [
        {"name": name, "kind": "value", "summary": family.form.topic}
        for name, family in _named(exercise_id).items()
    ]
    spec |= {"points": len(answers), "answers": answers}
    return json.dumps(spec, ensure_ascii=False, indent=2) + "\n"


def _named(exercise_id: str) -> dict[str, Family]:
    prefix = _PREFIXES[exercise_id]
    return {f"{prefix}_{index}": family for index, family in enumerate(QUIZZES[exercise_id], 1)}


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
