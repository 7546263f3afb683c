"""The slips that `grader verify` puts into a reference, and its view of an imported exercise."""

import pytest

from grader.authoring.matrix import matrix
from grader.authoring.mutants import described, mutants
from grader.authoring.verification import verify
from grader.notebooks import code_cell, notebook_bytes
from grader.slips.lines import lines_of
from tests.rules.courses import answer, course_of, exercise

GIVEN = "def unit(x):\n    return x * 1 + 0\nPRICES = [3, 4]\n"
SOLUTION = f'''"""The solution."""

{GIVEN}
def steps(n):
    if n < 0:
        raise ValueError
    count = 0
    while n > 1:
        n = n // 2
        count += unit(1)
    return count

total = sum(PRICES) if PRICES else 0
'''
CHECKS = """
from grader.checking import check

@check(points=1)
def test_steps(student):
    "Counts."
    student.run("assert [steps(n) for n in (0, 1, 2, 7, 8)] == [0, 0, 1, 2, 3]")

@check(points=1)
def test_total(student):
    "Adds."
    assert student.value("total") == 7

@check(points=0)
def test_negative(student):
    "Refuses."
    student.run("import pytest; pytest.raises(ValueError, steps, -1)")
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    essay = answer("essay", "written", rubric=[{"text": {"en": "Clear."}, "points": 1}])
    weak = "from grader.checking import check\n@check(points=1)\ndef test_set(student):\n"
    files = {
        **exercise("lab_steps", [answer("steps"), answer("total", "value")], 2, material="lab"),
        "exercises/lab_steps/checks.py": CHECKS,
        "reference/lab_steps/solution.py": SOLUTION,
        **exercise("lab_essay", [essay], material="lab"),
        "reference/lab_essay/solution.py": "essay = 'Because.'",
        **exercise("lab_weak", [answer("guess", "value")], 1, material="lab"),
        "exercises/lab_weak/checks.py": weak + "    'Is set.'\n    assert student.value('guess')",
        "reference/lab_weak/solution.py": "guess = 4",
        **exercise("barred", [answer("guess", "value")], 1, forbidden=["max"]),
        "exercises/barred/checks.py": weak + "    'Is 4.'\n    assert student.value('guess') == 4",
        "reference/barred/solution.py": "guess = max(2, 4)",
        "student_template/lab/homework.ipynb": notebook_bytes([code_cell(GIVEN)]),
    }
    return course_of(tmp_path_factory.mktemp("course"), files)


def test_the_slips_that_keep_full_marks_are_shown_and_fail_nothing(course):
    verification = verify(course, "lab_steps", ["s1"], mutants=40)
    survivors = verification.mutation.survivors
    assert verification.problems == []
    assert ("solution.py:8", "if n < 0:", "left out with its block") in survivors
    # Lines 8 and 16 have a branch that no check for points takes, and lines 3 to 5 are given.
    assert {each.place for each in survivors} == {f"solution.py:{n}" for n in (8, 16)}
    assert all(each.edit.startswith("total = sum(PRICES) if") for each in survivors[-1:])
    shown = matrix(verification)
    assert f"catch {40 - len(survivors)} of 40 slips" in shown
    assert "    solution.py:8: if n < 0:\n      -> " in shown


def test_an_imported_exercise_may_be_weak_or_have_no_checks(course):
    essay, weak = (verify(course, each, ["s1"], mutants=5) for each in ("lab_essay", "lab_weak"))
    assert essay.problems == weak.problems == []
    assert matrix(essay) == "lab_essay: no checks; a person marks it"
    assert weak.notes == ["answering True to everything gets full marks."]


def test_a_right_solution_must_keep_the_rule(course):
    verification = verify(course, "barred", ["s1"], mutants=5)
    assert "solution is right, but scores 0" in verification.problems[0]
    assert "guess relies on max" in verification.problems[0]
    assert verification.mutation.tried == 0


def edits_of(*body):
    lines = tuple(lines_of("def f(x, y):\n" + "\n".join(f"    {each}" for each in body)))
    return [described(each, lines) for each in mutants(lines, [1])]


@pytest.mark.parametrize(
    ("body", "tried", "left_out"),
    [
        (["return x + y"], "return x - y", "return y + x"),
        (["return x is None"], "return x is not None", "return x == None"),
        (["return len(x) == 0"], "return len(x) == 1", "return len(x) <= 0"),
        (["return 0"], "return 1", "return -0"),
        (["yield 0"], "yield 1", "yield (-0)"),
        (["if x > y:", "    y = x"], "if x < y:", "if x >= y:"),
        (["while x < y:", "    x += 1"], "while x <= y:", "while x != y:"),
    ],
)
def test_slips_that_plainly_change_nothing_are_left_out(body, tried, left_out):
    found = edits_of(*body)
    assert tried in found
    assert left_out not in found


def test_a_tie_is_tried_where_it_may_matter():
    assert "if x >= y:" in edits_of("if x > y:", "    return 1")
