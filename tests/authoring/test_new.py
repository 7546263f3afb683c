import json
import subprocess
import sys

import pytest

from grader.authoring.scaffolding import scaffold
from grader.authoring.verification import verify
from grader.course import Course
from grader.errors import GraderError
from tests.support.cli import grader


def test_a_new_course_is_verified_listed_and_graded(tmp_path):
    course = tmp_path / "my course"
    assert grader("new", "biggest", "--course", course).returncode == 0
    verified = grader("verify", "--course", course)
    assert verified.returncode == 0, verified.stdout
    assert "starts_from_zero    .  x  x  1/3" in verified.stdout
    assert "biggest" in grader("list", "--course", course).stdout
    answer = course / "reference" / "biggest" / "solution.py"
    grader("grade", answer, "--course", course, "--out", tmp_path / "out")
    assert json.loads((tmp_path / "out" / "result.json").read_bytes())["score"] == 3


def test_a_bilingual_course_gets_its_french(tmp_path):
    scaffold(tmp_path, "first")
    settings = tmp_path / "exercises" / "course.json"
    settings.write_text(
        json.dumps({**json.loads(settings.read_bytes()), "languages": ["en", "fr"]})
    )
    scaffold(tmp_path, "second", "homework")
    course = Course(tmp_path)
    assert verify(course, "second", ["a", "b"]).problems == []
    assert verify(course, "first", ["a", "b"]).problems == []
    assert [each.id for each in course.assignment("homework").exercises] == ["first", "second"]


def test_a_hint_that_would_not_fold_is_reported(tmp_path):
    scaffold(tmp_path, "first")
    statement = tmp_path / "exercises" / "first" / "statement.en.md"
    statement.write_text("Write `[!HINT]`.\n\n> [!HINT] Folded.\n")
    assert verify(Course(tmp_path), "first", ["a"]).problems == []
    statement.write_text("- A list.\n  > [!HINT] In plain sight.\n")
    (problem,) = verify(Course(tmp_path), "first", ["a"]).problems
    assert "has a hint that is not folded" in problem


@pytest.mark.parametrize("name", ["Upper", "two words", "../out", "class", "assignments", "first"])
def test_an_unusable_id_writes_nothing(tmp_path, name):
    scaffold(tmp_path, "first")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(GraderError):
        scaffold(tmp_path, name)
    assert sorted(tmp_path.rglob("*")) == before


def test_checks_run_under_plain_pytest(tmp_path):
    scaffold(tmp_path, "biggest")

    def run(*options):
        command = [sys.executable, "-m", "pytest", "exercises/biggest", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    assert "3 passed" in run()
    failing = run("--submission=reference/biggest/wrong/starts_from_zero.py")
    assert "2 failed, 1 passed" in failing
    assert "That is not the largest value." in failing
