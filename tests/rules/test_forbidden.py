"""What a barred name costs, and what the student is told."""

import json

import pytest

from grader.course import Course
from grader.grading import Grader
from grader.handout.building import handout_files
from grader.notebooks import code_cell, notebook_bytes
from grader.report import disclose
from tests.rules.courses import answer, course_of, exercise

CHECKS = """
from grader.checking import check

@check(points=2)
def test_{0}_ordered(student):
    "Sorts."
    for values in ([], [3, 1, 2], [5, 4, 4, 9]):
        assert student.call("ordered", values) == sorted(values)

@check(points=1)
def test_{0}_total(student):
    "Adds up."
    assert student.call("total", [1, 2, 4]) == 7
"""
ORDERED = """def ordered(values):
    result = []
    for value in values:
        at = 0
        while at < len(result) and result[at] < value:
            at += 1
        result.insert(at, value)
    return result
"""
TOTAL = """def total(values):
    found = 0
    for value in values:
        found = found + value
    return found
"""
SHORTCUT = "def ordered(values):\n    return sorted(values)"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    barred = ["sorted", "sort", "sum", "absent_library"]
    files = exercise("task", [answer("ordered"), answer("total")], 6, forbidden=barred)
    files["exercises/task/checks.py"] = CHECKS.format("public")
    files["exercises/task/hidden_checks.py"] = CHECKS.format("hidden")
    files["reference/task/solution.py"] = ORDERED + TOTAL
    return course_of(tmp_path_factory.mktemp("course"), files, ("en", "fr"))


@pytest.fixture(scope="module")
def grade(course):
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        yield lambda *cells, lang="en": grader.grade_cells(cells, "work.ipynb", "s1", lang)


def test_a_barred_answer_loses_its_own_checks_and_is_shown_the_line(grade):
    (judged,) = disclose(grade(TOTAL, SHORTCUT), "examples").exercises
    assert [check.score for check in judged.checks] == [0, 1, 0, 1]
    assert (judged.score, judged.mistakes) == (2, ["forbidden"])
    assert [(each.cell, each.line, each.verified) for each in judged.suspects] == [(2, 2, False)]
    for check in judged.checks[::2]:
        assert check.message.startswith("ordered relies on sorted (cell 2, line 2)")
        assert [each.source for each in check.error.frames] == ["    return sorted(values)"]
    (french,) = grade(TOTAL, SHORTCUT, lang="fr").exercises
    assert "sorted (cellule 2, ligne 2)" in french.checks[0].message


def test_the_students_own_tests_may_use_it(grade):
    result = grade("import absent_library", ORDERED, TOTAL, "assert ordered([1]) == sorted([1])")
    assert (result.score, result.flags) == (6, [])


@pytest.mark.parametrize(
    "code",
    [
        "import absent_library as lib\ndef ordered(values):\n    return lib.order(values)",
        "def ordered(values):\n    import absent_library\n    return values",
    ],
)
def test_a_barred_module_that_is_not_installed_holds_no_grade(grade, code):
    result = grade(code, TOTAL)
    assert (result.score, result.flags, result.lacking) == (2, [], [])


@pytest.mark.parametrize(
    "code",
    [
        "def ordered(values):\n    values.sort(reverse=True)\n    return values",
        "def ordered(values)\n    return sorted(values)",
        "def orderde(values):\n    return sorted(values)",
    ],
)
def test_a_slip_in_a_barred_answer_keeps_no_share(grade, code):
    (judged,) = grade(code, TOTAL).exercises
    assert not any(each.verified for each in judged.suspects)
    assert judged.score == 2


def test_no_edit_brings_a_barred_name_in(grade):
    (judged,) = grade(ORDERED, "def total(values):\n    return max(values)").exercises
    assert not any("sum" in each.edit for each in judged.suspects)


def test_a_slip_in_another_answer_keeps_its_share(grade):
    (judged,) = grade(SHORTCUT, TOTAL.replace("found + value", "found - value")).exercises
    assert [(each.cell, each.verified) for each in judged.suspects] == [(1, False), (2, True)]
    assert judged.score == 1


def test_the_handout_states_the_rule_and_its_self_check_holds_to_it(course, tmp_path):
    files = handout_files(course, course.select(), "en")
    cells = ("".join(cell["source"]) for cell in json.loads(files["homework.ipynb"])["cells"])
    assert any("`sorted`, `sort`, `sum`, `absent_library`" in each for each in cells)
    assert b"Not allowed in this exercise" in files["homework.py"]
    for name in (each for each in files if each.startswith("selfcheck/kit/exercises/")):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(files[name])
    kit = Course(tmp_path / "selfcheck/kit")
    with Grader(kit, kit.select(), self_check=True) as grader:
        (judged,) = grader.grade_cells([SHORTCUT, TOTAL], "homework.ipynb").exercises
    assert [check.status for check in judged.checks] == ["failed", "passed"]


def test_an_instructors_notebook_states_the_rule_above_the_answer(tmp_path):
    cells = [code_cell("data = [2, 1]"), code_cell("result = ...")]
    cells[0]["metadata"]["grader"] = {"exercise": "least"}
    cells[1]["metadata"]["grader"] = {"exercise": "least", "role": "answer"}
    files = exercise("least", [answer("result", "value")], forbidden=["min"], material="lab")
    course = course_of(
        tmp_path, files | {"student_template/lab/homework.ipynb": notebook_bytes(cells)}
    )
    handed = json.loads(handout_files(course, course.select(), "en")["homework.ipynb"])["cells"]
    sources = ["".join(cell["source"]) for cell in handed]
    assert "in this exercise:** `min`" in sources[sources.index("result = ...") - 1]
