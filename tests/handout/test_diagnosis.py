"""The self-check names mistakes and replays them, with no solver or hidden case in the handout."""

import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.grading import Grader
from grader.handout import handout_files
from grader.handout.folder import write_handout
from grader.handout.selfcheck_backend.records import REPORT
from tests.handout.students import run

DIAGNOSIS = """
from grader.checking import Finding, Mistake

def diagnose(student, failures):
    return [Finding(Mistake("{0}", "Told by {0}", "Why.", "What?"), failures)]
"""


@pytest.mark.parametrize(
    ("files", "before", "after"),
    [
        (["diagnosis"], [], ["diagnosis"]),
        (["public_diagnosis"], ["public_diagnosis"], ["public_diagnosis"]),
        (["diagnosis", "public_diagnosis"], ["public_diagnosis"], ["diagnosis"]),
    ],
)
def test_an_author_chooses_which_diagnosis_ships(python, tmp_path, files, before, after):
    scaffold(tmp_path / "course", "biggest")
    for name in files:
        (tmp_path / f"course/exercises/biggest/{name}.py").write_text(DIAGNOSIS.format(name))
    course, out = Course(tmp_path / "course"), tmp_path / "out"
    write_handout(handout_files(course, course.select(), "en"), out)
    (out / "homework.py").write_text("def biggest(values):\n    return -7\n")
    run(python, out, "selfcheck", "--file", "homework.py")
    told = (out / REPORT).read_text("utf-8")
    assert [name for name in files if f"Told by {name}" in told] == before
    assert not list(out.rglob("biggest/diagnosis.py"))
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        result = grader.grade_cells([(out / "homework.py").read_text()], "homework.ipynb")
    assert result.exercises[0].mistakes == after
