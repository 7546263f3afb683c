import json
import os
import subprocess
import sys

import jsonschema
import nbformat
import pytest

from grader.cli import COMMANDS
from grader.course.validation import SCHEMAS
from tests.support.classroom import SOURCES, tiny_course
from tests.support.cli import grader
from tests.support.course import source
from tests.support.sorting import ONE, SORTING, TWO, solved

SCHEMA = json.loads((SCHEMAS / "result.schema.json").read_bytes())


def grade(file, out, *options, **keywords):
    done = grader("grade", file, "--exercise", "astar", "--out", out, *options, **keywords)
    assert done.returncode == 0, done.stderr
    result = json.loads((out / "result.json").read_bytes())
    jsonschema.validate(result, SCHEMA)
    return result


@pytest.fixture
def notebook(tmp_path):
    path = tmp_path / "hw (1) é.ipynb"
    cells = [nbformat.v4.new_code_cell(source("astar", "goal_test_on_generation"))]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_grading_twice_gives_the_same_files(notebook, tmp_path):
    for seed in "12":
        env = {**os.environ, "PYTHONHASHSEED": seed}
        result = grade(notebook, tmp_path / seed, "--student", "s1", env=env)
    assert result["exercises"][0]["mistakes"][0] == "goal_test_on_generation"
    assert 0 < result["score"] < result["max_score"]
    for name in ("result.json", "report.html"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_french_changes_the_words_and_not_the_score(notebook, tmp_path):
    english, french = (grade(notebook, tmp_path / code, "--lang", code) for code in ("en", "fr"))
    assert english["score"] == french["score"]
    assert "engendre le but" in (tmp_path / "fr" / "report.html").read_text("utf-8")


def test_an_unreadable_file_has_a_cause_and_no_score(notebook, tmp_path):
    notebook.write_bytes(notebook.read_bytes()[:200])
    result = grade(notebook, tmp_path / "out")
    assert (result["status"], result["score"]) == ("unreadable", None)
    assert "truncated" in result["notes"][0]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--exercise", "astra"], "Did you mean astar?"),
        (["--assignment", "heuristic_search"], "Did you mean heuristic-search?"),
        ([], "--assignment NAME"),
        (["--course", "nowhere"], "is not a course"),
    ],
)
def test_a_wrong_option_gets_advice(notebook, tmp_path, options, advice):
    done = grader("grade", notebook, "--out", tmp_path / "out", *options)
    assert done.returncode != 0
    assert advice in done.stderr


def test_without_isolation_a_file_is_run_only_when_asked(notebook, tmp_path):
    env = {**os.environ, "GRADER_SANDBOX_WITHOUT": "landlock,wasm"}
    refused = grader("grade", notebook, "--exercise", "astar", "--out", tmp_path / "out", env=env)
    assert refused.returncode != 0 and "--allow-unconfined" in refused.stderr
    assert not (tmp_path / "out").exists()
    assert grade(notebook, tmp_path / "out", "--allow-unconfined", env=env)["status"] == "graded"


def test_a_classmates_file_is_marked_for_the_student_named(tmp_path):
    (tmp_path / "hw.py").write_text(solved(TWO))
    chosen = ["--course", SORTING.root, "--assignment", "sorting", "--student", ONE]
    done = grader("grade", tmp_path / "hw.py", *chosen, "--out", tmp_path)
    result = json.loads((tmp_path / "result.json").read_bytes())
    jsonschema.validate(result, SCHEMA)
    assert (result["score"], result["flags"]) == (3, ["id_mismatch"])
    assert result["grade"]["score"] is None
    assert "on hold" in done.stdout and f"3 for {ONE}, who handed in, and 6 for" in done.stderr


@pytest.mark.parametrize(
    "command", [["grade", "class/a.py"], ["batch", "class"], ["bundle", "vpl"]]
)
def test_points_that_differ_from_the_checks_stop_the_grading(tmp_path, command):
    spec = tiny_course(tmp_path / "course").exercises_dir / "biggest/spec.json"
    spec.write_text(json.dumps(json.loads(spec.read_bytes()) | {"points": 10}))
    (tmp_path / "class").mkdir()
    (tmp_path / "class/a.py").write_text(SOURCES[3])
    done = grader(*command, "--course", "course", "--out", "out", cwd=tmp_path)
    assert done.returncode != 0 and "the checks add up to 3, not 10" in done.stderr


def test_every_command_has_help_that_loads_no_heavy_library():
    names = [name for section in COMMANDS.values() for name in section]
    script = (
        "import sys\nfrom grader.cli import main\n"
        f"for name in {names}:\n    main([name, '--help'], standalone_mode=False)\n"
        "main(['--help'], standalone_mode=False)\nprint(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    heavy = {"pytest", "jinja2", "nbformat", "jsonschema", "sqlalchemy", "flask", "celery"}
    assert not heavy & set(done.stdout.splitlines()[-1].split())
