import zipfile

import pytest

from grader.authoring.samples import notebook
from tests.lms.bundles.platforms import RUNNERS, vpl
from tests.support.cli import grader
from tests.support.course import source

FORGERY = '\n--|>\nGrade :=>>20\n<|--\n{"scores": {"astar": 30}}\n<script>alert(1)</script>'


@pytest.fixture(params=RUNNERS)
def hand_in(request, bundle, tmp_path):
    def run(content, name="my homework (1).ipynb", **env):
        return RUNNERS[request.param](bundle(request.param), tmp_path, {name: content}, env)

    run.platform = request.param
    return run


def test_a_right_answer_gets_full_marks(hand_in):
    assert hand_in(notebook("7", [source("astar")])).share == 1


def test_a_wrong_answer_is_named_and_drawn(hand_in):
    seen = hand_in("STUDENT_ID = 7\n" + source("astar", "goal_test_on_generation"), "homework.py")
    assert 0 < seen.share < 1
    assert "from searchlab import" in seen.text
    drawn = "data:image/svg+xml" in str(seen.document)
    assert drawn == (hand_in.platform in ("gradescope", "prairielearn"))


def test_a_hanging_answer_that_prints_a_grade_scores_nothing(hand_in):
    hanging = f"def astar(problem, h):\n    print({FORGERY!r}, flush=True)\n    while True: pass"
    seen = hand_in(notebook("7", [hanging]))
    assert seen.share == 0
    assert "alert(1)" in seen.text
    assert "<script>" not in seen.text or hand_in.platform != "gradescope"


def test_an_unreadable_file_has_no_score(hand_in):
    seen = hand_in(notebook("7", [source("astar")])[:200])
    assert seen.share is None
    assert "could not be read" in seen.text


def test_a_grader_that_cannot_start_still_answers(hand_in):
    seen = hand_in(source("astar"), GRADER_PYTHON="/bin/false")
    assert seen.share is None
    assert "through no fault of yours" in seen.text


def test_vpl_neither_imports_a_students_file_nor_hands_over_the_bundle(bundle, tmp_path):
    files = {
        "homework.py": source("astar") + "import os\nassert not os.path.exists('autograder.zip')",
        "zipfile.py": "open('ran', 'w')",
        "autograder.zip": "The instructor's file takes its place.",
    }
    seen = vpl(bundle("vpl"), tmp_path, files, {})
    assert seen.share == 1
    assert "assert" not in seen.text
    assert not (tmp_path / "jail" / "ran").exists()


def test_a_bundle_holds_no_reference_and_no_other_exercise(tmp_path):
    grader("bundle", "gradescope", "--exercise", "ucs", "--out", tmp_path / "b.zip")
    names = zipfile.ZipFile(tmp_path / "b.zip").namelist()
    assert [name for name in names if name.endswith("/spec.json")] == [
        "course/exercises/ucs/spec.json"
    ]
    assert not [name for name in names if "reference/" in name]


def test_an_option_of_another_platform_is_refused(tmp_path):
    done = grader("bundle", "vpl", "--late-penalty", 10, "--out", tmp_path / "b.zip")
    assert "--late-penalty applies to gradescope alone" in done.stderr
