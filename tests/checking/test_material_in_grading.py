"""An exercise's material, wherever work is graded."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course, material
from grader.course.material import working_files
from grader.errors import GraderError
from grader.grading import Grader
from grader.lms.bundles.building import build
from grader.lms.bundles.records import Settings
from grader.zips import zipped

HELPER = b"def pick(values, default):\n    return max(values, default=default)\n"
ANSWER = b"""\
import json
from helper import *
DEFAULT = json.load(open("data/default.json"))
def biggest(values):
    return pick(values, DEFAULT)
"""


def with_material(root, exercise, name, files):
    scaffold(root, exercise)
    spec = root / "exercises" / exercise / "spec.json"
    spec.write_text(json.dumps(json.loads(spec.read_bytes()) | {"material": name}))
    for path, content in files.items():
        file = root / "student_template" / name / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return Course(root)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    files = {"helper.py": HELPER, "data/default.json": b"null", ".ipynb_checkpoints/a": b"solved"}
    course = with_material(root, "biggest", "lab", files)
    (root / "reference/biggest/solution.py").write_bytes(ANSWER)
    (root / "exercises/biggest/hidden_files").mkdir()
    (root / "exercises/biggest/hidden_files/key.json").write_text("42")
    return course


@pytest.fixture(scope="module")
def grade(course):
    with Grader(course, course.select(), allow_unconfined=True, seeks_slips=False) as grader:
        yield lambda files: grader.grade_bytes("work.zip", zipped(files))


@pytest.mark.parametrize(
    "others",
    [
        {},
        {"lab/data/default.json": b"7"},
        {"lab/helper.py": HELPER.replace(b"\n", b"\r\n"), "lab/data/default.json": b"null"},
    ],
)
def test_work_runs_beside_the_courses_copy_of_the_material(grade, others):
    result = grade({"lab/work.py": ANSWER, **others})
    assert (result.score, result.flags, result.notes) == (3, [], [])


def test_a_helper_that_the_student_edited_is_theirs(grade):
    answer = ANSWER.replace(b"return pick", b"return mine")
    assert grade({"work.py": answer, "helper.py": HELPER + b"mine = pick\n"}).score == 3
    lost = grade({"work.py": answer})
    assert (lost.score, lost.flags) == (0, [])


def test_a_helper_is_not_said_to_be_missing(grade):
    (exercise,) = grade({"work.py": b"from helper import *\n"}).exercises
    assert exercise.status == "missing"
    assert "helper" not in " ".join(exercise.notes)


def test_plain_pytest_has_the_material(course):
    command = [sys.executable, "-m", "pytest", "-q", course.exercises_dir / "biggest"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=course.root)
    assert done.returncode == 0, done.stdout


def test_a_bundle_has_the_material_and_the_hidden_files(course):
    settings = Settings(platform="gradescope", assignment="homework", exercises=())
    bundle = build(course, course.select(), settings, "")
    names = zipfile.ZipFile(io.BytesIO(bundle)).namelist()
    assert [name for name in names if name.startswith("course/student_template/")] == [
        "course/student_template/lab/data/default.json",
        "course/student_template/lab/helper.py",
    ]
    assert "course/exercises/biggest/hidden_files/key.json" in names


def test_the_fingerprint_follows_the_material(tmp_path):
    course = with_material(tmp_path, "biggest", "lab", {"a.csv": b"1"})
    prints = [course.fingerprint(course.select())]
    (tmp_path / "student_template/lab/a.csv").write_bytes(b"2")
    prints.append(course.fingerprint(course.select()))
    assert prints[0] != prints[1]


def test_material_that_cannot_be_laid_out_is_refused_by_name(tmp_path, monkeypatch):
    with_material(tmp_path, "none", "lab0", {})
    with_material(tmp_path, "one", "lab1", {"a.csv": b"1", "b.csv": b"1", "homework.ipynb": b"1"})
    with_material(tmp_path, "two", "lab2", {"a.csv": b"1", "homework.ipynb": b"2"})
    course = with_material(tmp_path, "three", "lab3", {"b.csv": b"2"})

    def files(*ids):
        return list(working_files(map(course.exercise, ids)))

    assert files("one", "two") == ["a.csv", "b.csv"]
    with pytest.raises(GraderError, match=r"lab1.b\.csv and .*lab3.b\.csv differ"):
        files("one", "three")
    with pytest.raises(GraderError, match=r"material: there is no folder .*lab0"):
        files("none")
    monkeypatch.setattr(material, "MOST_FILES", 1)
    with pytest.raises(GraderError, match="holds 2 files"):
        files("one")
