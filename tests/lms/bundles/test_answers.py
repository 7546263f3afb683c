"""Personal questions and written answers, on each platform."""

from functools import cache

import pytest

from tests.lms.bundles.platforms import gradescope, prairielearn, vpl
from tests.support.classroom import invoke
from tests.support.sorting import ONE, RUBRIC, SORTING, TWO, guessed, solved


@pytest.fixture(scope="module")
def sorting_bundle(tmp_path_factory):
    @cache
    def build(platform):
        file = tmp_path_factory.mktemp("bundle") / "bundle.zip"
        chosen = ["--course", SORTING.root, "--exercise", "bubble_pass"]
        invoke("bundle", platform, *chosen, "--out", file)
        return file

    return build


pytestmark = pytest.mark.usefixtures("bundle")


def test_gradescope_shows_nothing_of_a_guess_before_grades_are_published(sorting_bundle, tmp_path):
    def hand_in(source):
        files, known = {"homework.py": source}, {"users": [{"sid": ONE}]}
        document = gradescope(sorting_bundle("gradescope"), tmp_path, files, {}, known).document
        now = [each for each in document["tests"] if each["visibility"] == "visible"]
        later = [each for each in document["tests"] if each["visibility"] == "after_published"]
        return document["score"], str([document["output"], now]), str(later)

    right, wrong = hand_in(solved(ONE)), hand_in(guessed(ONE, "sorted(after_one_pass)"))
    assert (right[0], wrong[0]) == (3, 1)
    assert right[1] == wrong[1] and RUBRIC not in right[1]
    assert RUBRIC in right[2] and "fully sorted" in wrong[2]


def test_a_classmates_file_gets_no_grade_and_no_feedback(sorting_bundle, tmp_path):
    seen = vpl(sorting_bundle("vpl"), tmp_path, {"homework.py": solved(TWO)}, {})
    assert seen.share is None and "Set STUDENT_ID to 7" in seen.text
    assert "Bubble sort" not in seen.text
    seen = vpl(sorting_bundle("vpl"), tmp_path / "own", {"homework.py": solved("7")}, {})
    assert seen.share == 3 / 5 and RUBRIC not in seen.text


def test_a_blank_handout_costs_no_attempt(sorting_bundle, tmp_path):
    files = {"homework.py": "STUDENT_ID = ''\nafter_one_pass = []"}
    seen = prairielearn(sorting_bundle("prairielearn"), tmp_path, files, {})
    assert seen.share is None and "holds no answers" in seen.text
