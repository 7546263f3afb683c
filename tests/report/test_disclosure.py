import pytest

from grader.report import disclose, write
from tests.support.course import grader_for, source

LEAKY = """
def astar(problem, h):
    print("seen-" + str(problem.start))
    if problem.start not in ("S", (0, 0)):
        raise ValueError("raised-" + str(problem.start))
"""


def files(result, level, folder):
    write(disclose(result, level), folder)
    return "".join(file.read_text("utf-8") for file in folder.iterdir())


@pytest.fixture(scope="module")
def results():
    with grader_for("astar") as grader:
        sources = (source("astar", "no_reopening"), LEAKY)
        return [grader.grade_cells([each], "hw.ipynb", "sample") for each in sources]


@pytest.mark.parametrize(
    ("level", "named", "drawn"),
    [("scores", False, False), ("hints", True, False), ("full", True, True)],
)
def test_what_is_withheld_is_absent_from_both_files(results, level, named, drawn, tmp_path):
    wrong = results[0]
    diagnosis = wrong.exercises[0].diagnoses[0]
    text = files(wrong, level, tmp_path)
    assert ("no_reopening" in text) == (diagnosis.question in text) == named
    assert (diagnosis.example.text in text) == drawn
    assert disclose(wrong, level).score == wrong.score


def test_hidden_inputs_reach_staff_alone_though_the_code_prints_and_raises_them(results, tmp_path):
    hidden = [check for check in results[1].exercises[0].checks if check.hidden and check.error]
    leaks = {check.error.text for check in hidden} | {check.printed.strip() for check in hidden}
    assert len(leaks) > 2
    for_staff, for_the_student = (files(results[1], each, tmp_path) for each in ("staff", "full"))
    assert [leak for leak in leaks if leak not in for_staff] == []
    assert [leak for leak in leaks if leak in for_the_student] == []


def test_a_hidden_input_does_not_come_back_as_the_name_of_an_error():
    code = "def astar(problem, h):\n    raise type(f'named-{problem.start}', (Exception,), {})"
    with grader_for("astar") as grader:
        result = grader.grade_cells([code], "hw.ipynb", "sample")
    hidden, shown = (
        [repr(check) for check in each.exercises[0].checks if check.hidden]
        for each in (result, disclose(result, "full"))
    )
    names = {check.error.text for check in result.exercises[0].checks if check.hidden}
    assert len(names) > 2 and all(name in str(hidden) for name in names)
    assert [name for name in names if name.rstrip(": ") in str(shown)] == []


def test_what_was_withheld_cannot_be_asked_back(results):
    assert disclose(disclose(results[0], "scores"), "staff") == disclose(results[0], "scores")
