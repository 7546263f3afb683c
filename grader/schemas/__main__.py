"""Writes result.schema.json from the records in grader/result.py: `python -m grader.schemas`."""

from __future__ import annotations

import json
from pathlib import Path

import msgspec

from grader.result import Result

RESULT_SCHEMA = Path(__file__).with_name("result.schema.json")
# The schema, its definitions, a record and its properties. Each property then takes one line.
_INDENTED_LEVELS = 4


def result_schema() -> dict[str, object]:
    """Each record's docstring becomes its description."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Generated from grader/result.py by `make schema`. Edit that file.",
        **msgspec.json.schema(Result),
    }


def _formatted(value: object, level: int = 0) -> str:
    if not isinstance(value, dict) or level == _INDENTED_LEVELS:
        return json.dumps(value)
    margin = "\n" + "  " * level
    fields = (f'{margin}  "{key}": {_formatted(item, level + 1)}' for key, item in value.items())
    return "{" + ",".join(fields) + margin + "}"


if __name__ == "__main__":
    RESULT_SCHEMA.write_text(_formatted(result_schema()) + "\n", "utf-8", newline="\n")
