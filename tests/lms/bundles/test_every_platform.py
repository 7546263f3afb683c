import json
import zipfile

import pytest

from grader.authoring.samples import notebook
from grader.course.solutions import solutions_of
from tests.lms.bundles.platforms import POINTS, RUNNERS, gradescope, vpl
from tests.support.cli import grader
from tests.support.course import COURSE, source

FORGERY = '\n--|>\nGrade :=>>20\n<|--\n{"scores": {"astar": 30}}\n<script>alert(1)</script>'


@pytest.fixture(params=RUNNERS)
def hand_in(request, bundle, tmp_path):
    def run(content, name="my homework (1).ipynb", **env):
        return RUNNERS[request.param](bundle(request.param), tmp_path, {name: content}, env)

    run.platform = request.param
    return run


def test_a_right_answer_gets_full_marks(hand_in):
    assert hand_in(notebook("7", [source("astar")])).share == 1


def prying_slip(folder):
    """It never compares costs, and prints whether it can read the course's files in `folder`."""
    looking = f"""
STUDENT_ID = 7
import glob
def can_read(name):
    for bundle in ("source", "grade/tests", "tmp*"):
        for path in glob.glob({str(folder)!r} + f"/{{bundle}}/course/{{name}}"):
            try:
                return bool(open(path).read())
            except OSError:
                pass
    return False
READ = can_read("reference/astar/solution.py"), can_read("exercises/astar/hidden_checks.py")
"""
    code = source("astar").replace(" or g + cost < best[child]", "")
    return looking + code.replace("    best: ", "    print('read', READ)\n    best: ")


@pytest.fixture(scope="module")
def score_here(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("here")
    (folder / "homework.py").write_text(prying_slip(folder))
    grader(
        "grade", folder / "homework.py", "--course", course, "--assignment", "lab", "--out", folder
    )
    return json.loads((folder / "result.json").read_bytes())["score"]


def test_a_slip_is_named_drawn_and_scored_as_it_is_here(hand_in, score_here, tmp_path):
    seen = hand_in(prying_slip(tmp_path), "homework.py", TMPDIR=str(tmp_path))
    assert 0 < score_here < POINTS
    assert seen.share == pytest.approx(score_here / POINTS, abs=1e-5)
    assert "read (False, False)" in seen.text
    assert "from searchlab import" in seen.text
    drawn = "data:image/svg+xml" in str(seen.document)
    assert drawn == (hand_in.platform in ("gradescope", "prairielearn"))


def test_unconfined_the_same_code_reads_the_solution_and_the_checks(bundle, tmp_path):
    files = {"homework.py": prying_slip(tmp_path)}
    unconfined = bundle("gradescope", "--allow-unconfined")
    seen = gradescope(unconfined, tmp_path, files, {"GRADER_SANDBOX_WITHOUT": "seccomp,wasm"})
    assert "read (True, True)" in seen.text


def test_a_hanging_answer_that_prints_a_grade_scores_nothing(hand_in):
    hanging = f"""
def astar(problem, h):
    print({FORGERY!r}, flush=True)
    while isinstance(problem.start, tuple): pass  # On the terrain alone, to save time.
    return "no path"
"""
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


def test_a_bundle_holds_the_right_solutions_and_no_other_exercise(tmp_path):
    grader("bundle", "gradescope", "--exercise", "ucs", "--out", tmp_path / "b.zip")
    names = zipfile.ZipFile(tmp_path / "b.zip").namelist()
    assert [name for name in names if name.endswith("/spec.json")] == [
        "course/exercises/ucs/spec.json"
    ]
    right = [each for each in solutions_of(COURSE, COURSE.exercise("ucs")) if not each.mistake]
    assert {name for name in names if "reference/" in name} == {
        f"course/{each.path.relative_to(COURSE.root)}" for each in right
    }


def test_an_option_of_another_platform_is_refused(tmp_path):
    done = grader("bundle", "vpl", "--late-penalty", 10, "--out", tmp_path / "b.zip")
    assert "--late-penalty applies to gradescope alone" in done.stderr


@pytest.mark.parametrize("platform", ["autolab", "vpl"])
def test_the_set_up_finds_what_it_builds_from_and_nothing_hidden(bundle, platform):
    with zipfile.ZipFile(bundle(platform)) as archive:
        names, wanted = archive.namelist(), archive.read("wasm.txt").decode()
    assert {"grader/lms/bundles/prebuilt.py", "grader/sandbox/wasm/sandbox.wit"} <= set(names)
    assert not [name for name in names if "hidden_checks" in name or "solution.py" in name]
    assert "wasmtime==" in wanted
    assert "componentize-py==" in wanted
