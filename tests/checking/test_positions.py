"""Grading students' copies of a blank notebook, in a real sandbox."""

import re
from random import Random

import pytest

from grader.checking.positions import changes_to
from grader.classroom.review import _as_text
from grader.course import Course
from grader.grading import Grader
from grader.report import disclose, render
from grader.sandbox import Sandbox
from grader.submission import Program, read_cells
from tests.support import lab
from tests.support.lab import STUB, STYLES, filled


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    course = Course(lab.write_course(tmp_path_factory.mktemp("lab")))
    with Grader(course, course.select(), allow_unconfined=True, seeks_slips=False) as opened:
        yield opened


@pytest.fixture
def loads(monkeypatch):
    programs, load = [], Sandbox.load
    monkeypatch.setattr(Sandbox, "load", lambda *given: programs.append(given[1]) or load(*given))
    return programs


def grade(grader, content):
    result = grader.grade_bytes("lab.ipynb", content)
    assert result.status == "graded" and not result.staff_notes
    return result


def lost(result):
    return {e.id.removeprefix("lab_"): e.status for e in result.exercises if e.status != "passed"}


@pytest.mark.parametrize("style", STYLES)
def test_a_right_notebook_gets_full_marks_and_no_note(grader, loads, style):
    result = grade(grader, filled(style))
    assert (result.score, result.flags, result.notes) == (5, [], [])
    assert not any(each.notes for each in result.exercises)
    assert len(loads) == 2  # the second is for the first `result`


def test_an_untouched_notebook_is_held(grader, loads):
    result = grade(grader, filled("otter", {}))
    assert set(lost(result).values()) == {"missing"} and len(lost(result)) == 7
    assert (result.flags, len(loads)) == (["no_answers"], 1)
    assert not grade(grader, filled("otter", {"WHY": "It halves."})).flags


def test_a_value_left_by_another_question_is_no_answer(grader):
    assert lost(grade(grader, filled("nbgrader", max=STUB))) == {"max": "missing"}


def test_a_value_has_one_guess_and_a_function_may_be_mended(grader):
    later = ["result = 3", "def double(x):\n    return x + x"]
    wrong = {"max": "result = 1", "double": "def double(x):\n    return x"}
    result = grade(grader, filled("otter", **wrong, after_test_stack=later))
    assert lost(result) == {"max": "failed"}
    assert "later version of double" in result.exercises[0].notes[0]
    assert "further down (cell 21, line 1) does not count" in result.exercises[2].notes[0]


def test_later_code_does_not_spoil_what_a_check_relies_on(grader):
    spoilers = ["FACTOR = 3", "numbers.sort()", "def spoil(x):\n    x[0] = 0\n_ = spoil(seen)"]
    assert not lost(grade(grader, filled("bare", after_stack=spoilers)))


def test_the_other_graders_libraries_do_nothing(grader):
    set_up = (
        "from nose.tools import *\nfrom client.api.notebook import Notebook\nimport otter\n"
        "ok = Notebook('lab.ok')\ngrader = 6"
    )
    answer = (
        "ok.auth(inline=True)\nassert_equal(1, 2)\notter.Notebook().check('x')\nresult = grader"
    )
    wrong = "def double(x):\n    assert_true(ok)\n    return x"
    result = grade(grader, filled("otter", after_INTRO=[set_up], sum=answer, double=wrong))
    assert (lost(result), result.flags, result.notes) == ({"double": "failed"}, [], [])


def test_a_figure_that_was_not_saved_is_drawn(grader):
    plot = "import matplotlib.pyplot as plt\nplt.bar(range(3), numbers)  # <b>\nplt.show()"
    result = grade(grader, filled("ours", plot=plot))
    [answer] = result.exercises[5].written
    [image] = answer.cells[0].images
    assert answer.cells[0].is_redrawn and answer.content == plot
    page = render(disclose(result, "examples"))
    assert f'<img src="{image}"' in page and "# &lt;b&gt;" in page
    assert page.count('class="status by-hand"') == 2 and page.count('class="status passed"') == 5
    assert _as_text(answer) == f"[Figures: 1. They are in the student's report.]\n\n{plot}"


@pytest.mark.parametrize(
    ("later", "is_plain", "is_possible"),
    [
        ("x = 0", True, True),
        ("x[0] = 0", True, True),
        ("x.append(1)", True, True),
        ("y = x\ny[0] = 0", True, True),
        ("K = 3", True, True),
        ("def reset():\n    global x\n    x = 0\nreset()", True, True),
        ("y = x.pop()", True, True),
        ("y = spoil(x)", False, True),
        ("x.count(1)", False, True),
        ("start = 5", False, False),
        ("def g():\n    x = 0", False, False),
        ("import math\nprint(f(2))", False, False),
    ],
)
def test_what_may_change_a_checked_name(later, is_plain, is_possible):
    own = "import math\nK = 2\nstart = 1\nx = [start]\ndef f(a):\n    return math.floor(K * a)"
    whole = read_cells([own, later], [], "hw.ipynb").program
    changes = changes_to({"x", "f"}, Program(whole.statements[:5]), whole)
    assert (bool(changes.plain), changes.is_possible) == (is_plain, is_possible)


def test_code_that_cannot_change_a_name_never_does():
    forms = [
        *("A = [1]", "A = B", "A = [B]", "A = list(B)", "A.append(2)", "A[0] = [3]", "A += [4]"),
        *("A = g(B)", "def f():\n    return A", "def g(x):\n    x.append(5)\n    return A", "g(A)"),
        *("def h():\n    global A\n    A = [6]", "h()", "A = f()", "for A in [[7]]:\n    pass"),
    ]
    start = "a = [0]\nb = [0]\nc = [0]\ndef f():\n    return [0]\ndef g(x):\n    return x\nh = f"

    def seen(statements):
        names = {}
        for each in statements:
            exec(each.source, names)
        return repr((names["a"], names["f"]()))

    rng, spared = Random(0), 0
    for _attempt in range(300):
        cells = [re.sub("[AB]", lambda _: rng.choice("abc"), f) for f in rng.choices(forms, k=6)]
        whole = read_cells([start, *cells], [], "hw.ipynb").program
        own = Program(whole.statements[:-2])
        if not changes_to({"a", "f"}, own, whole).is_possible:
            spared += 1
            assert seen(own.statements) == seen(whole.statements), cells
    assert spared > 30
