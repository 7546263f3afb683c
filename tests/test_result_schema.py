"""The published schema of result.json follows its records."""

import json

from jsonschema import Draft202012Validator

from grader.schemas.__main__ import RESULT_SCHEMA, result_schema

PUBLISHED = json.loads(RESULT_SCHEMA.read_bytes())


def test_the_published_schema_is_current():
    assert result_schema() == PUBLISHED, "Run `make schema`."
    Draft202012Validator.check_schema(PUBLISHED)


def test_every_record_has_a_docstring_to_describe_it():
    assert [name for name, each in PUBLISHED["$defs"].items() if "description" not in each] == []
