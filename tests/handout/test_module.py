"""The module, through the command and plain pytest, on a Python that lacks the grader."""

import io
import re
import sys
import zipfile

import msgspec
import nbformat
import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.handout import handout_zip
from grader.handout.selfcheck.libraries import is_met
from grader.handout.shipping import ENGINE
from grader.notebooks import code_cell, notebook_bytes
from tests.handout.students import (
    STUDENT,
    append,
    public_verdicts,
    python_with,
    read_notebook,
    run,
    solve,
)
from tests.support.cli import grader
from tests.support.course import grader_for, source


def test_pytest_gives_the_graders_verdicts(python, handout):
    append(handout / "homework.py", source("astar", "no_reopening"))
    append(handout / "searchlab" / "graph.py", "Graph = None")
    done = run(python, handout, "pytest", "-v")
    seen = re.findall(r"test_public\[(\S+)\] (PASSED|FAILED)", done.stdout)
    with grader_for("astar", "heuristic_properties") as instructor:
        verdicts = public_verdicts(instructor.grade(handout / "homework.py"))
    assert seen == [(k, "PASSED" if v == "passed" else "FAILED") for k, v in verdicts.items()]
    assert {"passed", "failed", "skipped"} == set(verdicts.values())


def test_the_self_check_needs_only_its_listed_libraries_and_makes_no_secret(handout, tmp_path):
    listed = (ENGINE / "handout/selfcheck/requirements.txt").read_text().splitlines()
    python, home = python_with(tmp_path / "python", listed), tmp_path / "home"
    home.mkdir()
    append(handout / "homework.py", source("astar"))
    done = run(python, handout, "selfcheck", "astar", HOME=str(home), PIP_NO_INDEX="1")
    assert (done.returncode, done.stdout[:18]) == (0, "homework.py: 5 / 5")
    assert list(home.iterdir()) == []
    assert "platformdirs" not in "".join(listed)


def test_hand_in_packs_the_helpers_and_data_that_the_answers_need(python, handout):
    (handout / "mine").mkdir()
    (handout / "mine" / "searches.py").write_text(source("astar"), "utf-8")
    (handout / "mine" / "scale.txt").write_text("1")
    (handout / "diary.txt").write_text("private")
    append(
        handout / "homework.py",
        "import os\nfrom mine import searches\n"
        "SCALE = int(open(os.path.join('mine', 'scale.txt')).read())\n"
        "def astar(problem, h):\n    return searches.astar(problem, lambda s: SCALE * h(s))\n",
    )
    done = run(python, handout, "selfcheck", "hand-in")
    assert "5 / 8 on the public checks" in done.stdout
    packed = handout / "homework-hand-in.zip"
    assert zipfile.ZipFile(packed).namelist() == [
        "homework.py",
        "mine/searches.py",
        "mine/scale.txt",
    ]
    with grader_for("astar") as instructor:
        assert instructor.grade(packed).score == 15


def test_hand_in_packs_what_a_notebook_runs_or_imports(python, handout):
    helpers = {"Part 1.ipynb": source("astar"), "other.ipynb": "", "unused.ipynb": ""}
    for name, code in helpers.items():
        (handout / name).write_bytes(notebook_bytes([code_cell(code or "pass")]))
    cells = ['%run "Part 1"', "import ipynb.fs.full.other"]
    (handout / "homework.ipynb").write_bytes(notebook_bytes(map(code_cell, cells)))
    assert "5 / 8 on the public" in run(python, handout, "selfcheck", "hand-in").stdout
    packed = zipfile.ZipFile(handout / "homework-hand-in.zip").namelist()
    assert sorted(packed) == ["Part 1.ipynb", "homework.ipynb", "other.ipynb"]


@pytest.mark.parametrize(
    ("line", "lacking"), [("import polib", "polib"), ("from typing import Self", "Python 3.11")]
)
def test_the_self_check_refuses_what_the_grader_would(python, tmp_path, line, lacking):
    course = Course()
    course.settings = msgspec.structs.replace(course.settings, packages=("numpy",), python="3.10")
    data = handout_zip(course, course.select(exercises=["astar"]), "en")
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path)
    for name in ("README.md", "homework.ipynb", "homework.py"):
        text = " ".join((tmp_path / name).read_text("utf-8").replace("#", "").split())
        assert "runs Python 3.10" in text
        assert "libraries: numpy." in text
    answer = source("astar").replace("def astar(", "def search(")
    append(tmp_path / "homework.py", f"{answer}\ndef astar(p, h):\n {line}\n return search(p, h)")
    done = run(python, tmp_path, "selfcheck")
    assert done.returncode == 1
    assert done.stdout.startswith(
        f"Warning: the grader could not run your answers, as it lacks {lacking}"
    )


def test_the_command_finds_the_file_with_the_answers_and_asks_when_both_have_some(python, handout):
    nbformat.write(solve(read_notebook(handout)), handout / "homework.ipynb")
    done = run(python, handout, "selfcheck", "astar")
    assert (done.returncode, done.stdout[:21]) == (0, "homework.ipynb: 5 / 5")
    append(handout / "homework.py", source("astar"))
    done = run(python, handout, "selfcheck", "hand-in")
    assert (done.returncode, done.stdout[:4]) == (1, "Both")


def test_an_unreadable_file_is_named_and_not_packed(python, handout):
    (handout / "cut.ipynb").write_bytes((handout / "homework.ipynb").read_bytes()[:900])
    done = run(python, handout, "selfcheck", "hand-in", "cut.ipynb")
    assert done.returncode == 1
    assert "cut.ipynb" in done.stdout
    assert not (handout / "homework-hand-in.zip").exists()


def test_a_personal_french_handout_reports_another_id(python, tmp_path):
    options = ("--exercise", "heuristic_properties", "--lang", "fr", "--student", STUDENT)
    assert grader("release", *options, "--out", tmp_path).returncode == 0
    assert "roads = [" in (tmp_path / "statements.html").read_text("utf-8")
    assert "Dans un éditeur" in (tmp_path / "README.md").read_text("utf-8")
    append(tmp_path / "homework.py", f"STUDENT_ID = 's9'\n{source('heuristic_properties')}")
    done = run(python, tmp_path, "selfcheck")
    assert "3 / 3 aux tests publics" in done.stdout
    assert f"STUDENT_ID vaut s9, mais ce sujet a été préparé pour {STUDENT}" in done.stdout


def test_a_course_on_another_subject(python, tmp_path):
    scaffold(tmp_path / "course", "biggest")
    out = tmp_path / "out"
    assert grader("release", "--course", tmp_path / "course", "--out", out).returncode == 0
    append(out / "homework.py", "def biggest(values):\n    return max(values, default=None)\n")
    done = run(python, out, "selfcheck")
    assert (done.returncode, "Passed" in done.stdout) == (0, True)


def test_a_missing_library_is_installed_in_the_handout_or_explained(handout, tmp_path):
    (handout / "selfcheck" / "requirements.txt").write_text("sample-library>=1\n")
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "PIP_NO_CACHE_DIR": "1"}
    offline |= {"PIP_USER": "1", "PIP_PREFIX": str(tmp_path)}  # each clashes with --target
    done = run(sys.executable, handout, "selfcheck", "show", **offline)
    assert (done.returncode, "could not be installed" in done.stdout) == (1, True)
    assert "-m pip install -r selfcheck/requirements.txt" in done.stdout

    with zipfile.ZipFile(tmp_path / "sample_library-1-py3-none-any.whl", "w") as wheel:
        about = "sample_library-1.dist-info"
        wheel.writestr(
            f"{about}/METADATA", "Metadata-Version: 2.1\nName: sample-library\nVersion: 1"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{about}/RECORD", "")
        wheel.writestr("sample_library.py", "")
    append(handout / "selfcheck/kit/exercises/astar/display.py", "import sample_library")
    done = run(sys.executable, handout, "selfcheck", "show", **offline)
    assert (done.returncode, "The road map" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("requirement", "expected"),
    [("pytest", True), ("pytest>=8.4,<100", True), ("pytest>=100", False), ("pytest>=1,<8", False)],
)
def test_versions_are_compared_as_numbers(requirement, expected):
    assert is_met(requirement) is expected
