"""Read a course's JSON file, naming the file, the field and the fix when it is wrong."""

from __future__ import annotations

import json
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from jsonschema import Draft202012Validator, ValidationError

from grader.course.files import not_utf8, read_bytes
from grader.errors import GraderError

SCHEMAS = Path(__file__).parents[1] / "schemas"
Record = TypeVar("Record")


@cache
def _validator(kind: str) -> Draft202012Validator:
    return Draft202012Validator(json.loads((SCHEMAS / f"{kind}.schema.json").read_bytes()))


def read_record(path: Path, kind: str, record_type: type[Record]) -> Record:
    data = read_json(path)
    validate(data, kind, path)
    return msgspec.convert(data, record_type)


def read_json(path: Path) -> Any:
    try:
        return json.loads(
            read_bytes(path), object_pairs_hook=_without_repeats, parse_constant=_refuse_constant
        )
    except json.JSONDecodeError as error:
        raise GraderError(
            f"{path}: line {error.lineno}, column {error.colno}: this is not JSON ({error.msg}). "
            "Look for a missing or extra comma, quote or bracket."
        ) from error
    except UnicodeDecodeError as error:
        raise not_utf8(path) from error
    except ValueError as error:
        raise GraderError(f"{path}: {error}") from error


def validate(data: Any, kind: str, path: Path) -> None:
    problems = [
        f"{path}: {error.json_path.removeprefix('$').removeprefix('.') or 'top level'}: "
        f"{_explain(error)}"
        for error in _validator(kind).iter_errors(data)
    ]
    if problems:
        raise GraderError("\n".join(dict.fromkeys(problems)))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = [key for key, _value in pairs]
    for key in keys:
        if keys.count(key) > 1:
            raise ValueError(f"{key}: this field is given twice. Keep one.")
    return dict(pairs)


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON. Write a number.")


def _explain(error: ValidationError) -> str:
    schema: Any = error.schema
    instance: Any = error.instance
    fields = schema.get("properties", {})
    if error.validator == "required":
        absent = [name for name in schema["required"] if name not in instance]
        return " ".join(
            f'add "{name}". {fields.get(name, {}).get("description", "")}'.strip()
            for name in absent
        )
    if error.validator == "additionalProperties":
        unknown = next(name for name in instance if name not in fields)
        close = get_close_matches(unknown, fields, n=1)
        fix = f'Did you mean "{close[0]}"?' if close else f"Use only: {', '.join(fields)}."
        return f'"{unknown}" is not a field. {fix}'
    return f"{error.message}. {schema.get('description', '')}".strip()
