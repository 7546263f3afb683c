"""Rules about the courses' source that no import contract can state."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from grader import checking
from tests.support.course import COURSE

DOCS = Path(__file__).parents[2] / "docs"


def nodes_in(folder):
    return [
        node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]


@pytest.mark.parametrize("folder", [COURSE.exercises_dir, DOCS / "example-course" / "exercises"])
def test_exercises_import_only_the_documented_modules(folder):
    nodes = nodes_in(folder)
    modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    from_engine = {module for module in modules if module.partition(".")[0] == "grader"}
    assert from_engine - {"grader.practice"} == {"grader.checking"}


def test_the_authors_guide_lists_every_name_of_that_module():
    guide = (DOCS / "authors.md").read_text("utf-8")
    assert [name for name in checking.__all__ if f"`{name}`" not in guide] == []


def test_each_mistake_id_is_defined_once():
    calls = [node for node in nodes_in(COURSE.exercises_dir) if isinstance(node, ast.Call)]
    first = [call.args[0] for call in calls if ast.unparse(call.func) == "Mistake"]
    ids = Counter(each.value for each in first if isinstance(each, ast.Constant))
    assert len(ids) > 200
    assert [name for name, count in ids.items() if count > 1] == []
