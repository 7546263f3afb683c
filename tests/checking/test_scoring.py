import json

import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.grading import Grader

RIGHT = "def biggest(values):\n    return max(values, default=None)"
FROM_ZERO = "def biggest(values):\n    return max([0, *values])"


@pytest.fixture
def root(tmp_path):
    scaffold(tmp_path, "biggest")
    return tmp_path


def grade(root, source, student=""):
    course = Course(root)
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        return grader.grade_cells([source], "homework.ipynb", student)


def append(path, text):
    path.write_text(path.read_text() + text)


def test_a_fault_in_a_check_is_not_a_zero(root):
    append(root / "exercises/biggest/hidden_checks.py", "    raise KeyError('ours')\n")
    result = grade(root, RIGHT)
    assert (result.status, result.score) == ("error", None)
    assert "no fault of yours" in result.notes[0]
    assert "KeyError: 'ours'" in result.staff_notes[0]


def test_a_fault_in_the_diagnosis_keeps_the_score(root):
    (root / "exercises/biggest/diagnosis.py").write_text("def diagnose(*_):\n    return 1 / 0\n")
    result = grade(root, FROM_ZERO)
    assert (result.status, result.score) == ("graded", 1)
    assert "ZeroDivisionError" in result.staff_notes[0]


def test_an_accident_in_the_example_keeps_the_mistakes_name(root):
    (root / "exercises/biggest/diagnosis.py").write_text(
        "from grader.checking import Finding\n"
        "def diagnose(student, failures):\n"
        "    return [Finding(failures[0].mistake, failures, lambda: student.call('biggest', 1))]\n"
    )
    result = grade(root, FROM_ZERO)
    assert (result.exercises[0].mistakes, result.staff_notes) == (["starts_from_zero"], [])


def test_a_bare_assert_in_a_hidden_check_tells_no_input(root):
    append(root / "exercises/biggest/hidden_checks.py", "    assert False, 'secret input'\n")
    check = grade(root, RIGHT).exercises[0].checks[-1]
    assert check.status == "failed"
    assert "secret" not in check.message


def test_an_assignment_weights_its_exercises(root):
    picks = {"format": 1, "title": {"en": "T"}, "exercises": [{"id": "biggest", "weight": 2.5}]}
    (root / "exercises/assignments/homework.json").write_text(json.dumps(picks))
    result = grade(root, FROM_ZERO)
    assert (result.score, result.max_score) == (2.5, 7.5)


def test_hidden_inputs_follow_the_student_and_the_secret(root, monkeypatch):
    def hidden_input(student):
        return grade(root, FROM_ZERO, student).exercises[0].checks[-1].evidence.text

    first = hidden_input("0042")
    assert hidden_input(" 42") == first
    assert hidden_input("43") != first
    monkeypatch.setenv("GRADER_SECRET", "another")
    assert hidden_input("0042") != first


def test_a_written_answer_stays_out_of_the_score(root):
    path = root / "exercises/biggest/spec.json"
    spec = json.loads(path.read_bytes())
    rubric = [{"text": {"en": "Says linear."}, "points": 2}]
    spec["answers"] += [
        {"name": "why", "kind": "written", "summary": {"en": "?"}, "rubric": rubric}
    ]
    path.write_text(json.dumps(spec))
    result = grade(root, RIGHT + "\nwhy = 'One pass.'")
    assert (result.score, result.max_score) == (3, 3)
    (written,) = result.exercises[0].written
    assert (written.status, written.text, written.max_score) == ("awaiting_review", "One pass.", 2)


def test_a_check_gets_the_authors_own_fixtures(root):
    (root / "exercises/biggest/hidden_checks.py").write_text(
        """
import pytest
from grader.checking import check

@pytest.fixture
def rng():
    return "mine"

@pytest.fixture(autouse=True)
def marked(monkeypatch):
    monkeypatch.setitem(globals(), "MARKED", True)

@check(points=1)
@pytest.mark.parametrize("size", [3])
def test_fixtures(rng, size, tmp_path):
    "Sees its fixtures."
    assert (rng, size, MARKED, tmp_path.is_dir()) == ("mine", 3, True, True)
""",
    )
    assert grade(root, RIGHT).score == 3


def test_a_hidden_input_does_not_reach_an_example_through_a_file(root):
    (root / "exercises/biggest/diagnosis.py").write_text(
        "from grader.checking import Evidence, Finding\n"
        "def diagnose(student, failures):\n"
        "    return [Finding(None, failures, Evidence(got=student.call('biggest', ['small'])))]\n"
    )
    keeper = (
        "def biggest(values):\n"
        "    with open('kept.txt', 'a') as file:\n"
        "        print(values, file=file)\n"
        "    return open('kept.txt').read()"
    )
    (diagnosis,) = grade(root, keeper).exercises[0].diagnoses
    assert diagnosis.example.got == "['small']\n"
