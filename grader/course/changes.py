"""Apply an extending course's spec.json, which holds only what changes, to the bundled one."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import msgspec

from grader.course.records import Spec
from grader.course.validation import read_json, validate


def stands_alone(spec_file: Path) -> bool:
    """Whether this is a whole exercise's spec. One that changes another has no `id`."""
    data = read_json(spec_file) if spec_file.exists() else {}
    return not isinstance(data, dict) or "id" in data


def changed_spec(original_file: Path, changes_file: Path) -> Spec:
    """Limits and answers change field by field. The points are those of the checks added."""
    original, changes = read_json(original_file), read_json(changes_file)
    answers = {answer["name"]: answer for answer in original["answers"]}
    # Validated with the author's answers alone, so that a message counts them as they do.
    spec = original | {"points": 0} | changes
    if isinstance(spec["answers"], list):
        spec["answers"] = [_over(answers, answer) for answer in spec["answers"]]
    validate(spec, "spec", changes_file)
    spec["answers"] = list((answers | {each["name"]: each for each in spec["answers"]}).values())
    spec["limits"] = original.get("limits", {}) | changes.get("limits", {})
    spec["points"] += original["points"]
    return msgspec.convert(spec, Spec)


def _over(answers: dict[str, Any], answer: Any) -> Any:
    is_named = isinstance(answer, dict) and isinstance(answer.get("name"), str)
    return answers.get(answer["name"], {}) | answer if is_named else answer
