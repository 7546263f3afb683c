"""Code that is too new for the grader's own Python is graded on WebAssembly."""

import json
import sys
from textwrap import indent

import pytest

from grader.course import Course
from grader.grading import Grader
from grader.handout.shipping import course_files
from grader.sandbox import layers
from grader.zips import zipped
from tests.rules.courses import answer, course_of, exercise
from tests.support.needs import need

pytestmark = pytest.mark.skipif(sys.version_info >= (3, 14), reason="no syntax is newer than ours")

CHECKS = """
from grader.checking import check

@check(points=2)
def test_{0}(student):
    "Adds up."
    for values in ([], [5], [1, 2, 4], [3, -1]):
        assert student.call("{0}", values) == sum(values)
"""
TOTAL = """def total(values):
    {}
    found = 0
    for value in values:
        found = found + value
    return found
"""
NEW = 'note = t"{"\\n".join(["(", "#"])}"'
PLAIN = "def other(values):\n    return sum(values)"
NUMPY = "import numpy as np\ndef other(values):\n    return int(np.sum(values))"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = exercise("total", [answer("total")], 2, forbidden=["sum"])
    files |= exercise("other", [answer("other")], 2)
    for name in ("total", "other"):
        files[f"exercises/{name}/checks.py"] = CHECKS.format(name)
        files[f"reference/{name}/solution.py"] = TOTAL.format("pass").replace("total", name)
    return course_of(tmp_path_factory.mktemp("course"), files)


@pytest.fixture(scope="module")
def grader(course):
    need(layers.has_wasm() and layers.available(), "needs both Wasmtime and Linux's confinement")
    with Grader(course, course.select()) as grader:
        yield grader


@pytest.fixture
def grade(grader):
    return lambda *cells: grader.grade_cells(cells, "hw.ipynb", "s1")


def outcome(result):
    return [each.score for each in result.exercises], result.flags, result.isolation == "wasm"


def test_all_the_newer_forms_get_full_marks_in_a_module(grader):
    lines = [
        *(NEW, "type Pair[T = int] = tuple[T, T]", "def first[T](x: T): return x"),
        *("try: {(1, 2): 3}[*(1, 2)]", "except KeyError, IndexError: raise"),
        *("try: raise ExceptionGroup('', [KeyError()])", "except* KeyError: pass"),
        "heappush_max([], first(f'{'a'}'))",
    ]
    helper = "from heapq import heappush_max\n" + TOTAL.format("\n    ".join(lines))
    files = {"homework.py": f"from mine import total\n{PLAIN}".encode(), "mine.py": helper.encode()}
    assert outcome(grader.grade_bytes("work.zip", zipped(files))) == ([2, 2], [], True)


def test_a_newer_demo_leaves_the_answers_on_the_native_level(grade):
    result = grade(TOTAL.format("pass"), NUMPY, 'print(t"{total([1])} {other([1])}")')
    assert (*outcome(result), result.notes) == ([2, 2], [], False, [])


def test_each_exercise_gets_the_level_that_can_run_it(grade):
    assert outcome(grade(TOTAL.format(NEW), NUMPY))[:2] == ([2, 2], [])


def test_a_statement_that_fails_on_both_levels_does_not_spoil_the_second(grade):
    asking = "START = 0\nSTART = int(input())"
    result = grade(TOTAL.format(NEW), asking, NUMPY.replace("return", "return START +"))
    assert outcome(result)[:2] == ([2, 2], [])


WEIGHED = "W = {'k': 0}\n" + NUMPY.replace("return", "return W['k'] *")


@pytest.mark.parametrize(
    "cells",
    [
        [
            "def step(v):\n    return v\n" + NUMPY.replace("(values))", "([*map(step, values)]))"),
            "def step(a, b):\n    return a + b\n"
            + TOTAL.format(NEW).replace("found + value", "step(found, value)"),
        ],
        [
            *(TOTAL.format("pass"), WEIGHED),
            f"if __name__ == '__main__':\n    for k in W:\n        {NEW}\n        W[k] = 1",
        ],
        [
            WEIGHED,
            f"def setup(table):\n    {NEW}\n    table.update(k=1)\n    return 0",
            "alias = [W]\nZERO = setup(alias[0])",
            TOTAL.format("pass").replace("found = 0", "found = ZERO"),
        ],
    ],
    ids=["its own helper", "guarded code", "through an alias"],
)
def test_a_right_answer_that_needs_something_of_each_level_is_not_docked(grade, cells):
    result = grade(*cells)
    assert result.score == 4 or result.doubts


def test_an_answer_that_no_level_can_run_is_held(grade):
    result = grade(TOTAL.format("pass"), NUMPY.replace("    return", f"    {NEW}\n    return"))
    assert result.exercises[0].score == 2
    assert result.doubts


@pytest.mark.parametrize(
    "later",
    [
        NUMPY.replace("    return", f"    {NEW}\n    return 1 +"),
        "if __name__ == '__main__':\n"
        + indent(NUMPY.replace("    return", f"    {NEW}\n    return 1 +"), "    "),
        "from functools import Placeholder\n"
        + NUMPY.replace("(values):", "(values, _=Placeholder):").replace("return", "return 1 +"),
    ],
)
def test_an_earlier_definition_does_not_stand_in_for_a_newer_one(grade, later):
    result = grade(TOTAL.format("pass"), PLAIN, later)
    assert outcome(result)[:2] == ([2, 0], ["newer_python"])


@pytest.mark.parametrize(
    "wrong",
    [
        "try:\n    from heapq import heappop_max\nexcept ImportError:\n    heappop_max = max\n"
        + NUMPY.replace("return", "return heappop_max([1]) +"),
        PLAIN.replace("return", "return len(values).is_integer() +"),
    ],
)
def test_a_wrong_answer_that_one_level_can_run_is_not_held(grade, wrong):
    result = grade(TOTAL.format("pass"), wrong)
    assert (result.exercises[1].status != "passed", result.flags) == (True, [])
    assert "gave 1" in result.exercises[1].checks[0].message


@pytest.mark.parametrize("line", ["import msvcrt", f"import msvcrt; {NEW}"])
def test_a_module_of_windows_is_held(grade, line):
    assert "missing_package" in grade(TOTAL.format(line), PLAIN).doubts


@pytest.mark.parametrize(("right", "wrong"), [("+", "-"), ("values:", "values")])
def test_a_slip_earns_nothing_beside_syntax_that_no_python_takes(grade, right, wrong):
    helper = TOTAL.replace(right, wrong).replace("total(", "work[T, T](").format("pass")
    result = grade(helper, "def total(values):\n    return work(values)", PLAIN)
    assert outcome(result)[:2] == ([0, 2], [])


def test_a_bare_carriage_return_ends_a_line(grade):
    generic = "def first[T: int\r, *Ts](x): return x"
    assert outcome(grade(generic, TOTAL.format("first(1)"), PLAIN))[:2] == ([2, 2], [])


def test_a_lack_behind_a_faulty_handler_is_held(grade):
    other = NUMPY.replace("return", "try: return") + "\n    except ValueError, e: pass"
    assert grade(TOTAL.format("pass"), other).doubts


def test_newer_code_that_an_answer_needs_in_secret_is_run(grade):
    cells = ["box = []", "alias = box", 'alias.append(t"{1}")', TOTAL.format("box[0]"), PLAIN]
    assert outcome(grade(*cells)) == ([2, 2], [], True)


def test_a_newer_method_is_found_when_it_fails(grade):
    assert outcome(grade(TOTAL.format("len(values).is_integer()"), PLAIN))[:2] == ([2, 2], [])


@pytest.mark.parametrize(
    "line", ['t"{"":{sum(values)}}"', "type S = sum; S", "def g[T = sum](): pass\n    g()"]
)
def test_a_forbidden_name_does_not_hide_in_newer_syntax(grade, line):
    judged = grade(TOTAL.format(f"{NEW}\n    {line}"), PLAIN).exercises[0]
    assert (judged.score, judged.mistakes, judged.suspects[0].line) == (0, ["forbidden"], 3)


@pytest.mark.parametrize(("right", "wrong", "line"), [("+", "-", 5), ("values:", "values", 4)])
def test_a_slip_keeps_its_credit_and_its_line(grade, right, wrong, line):
    result = grade(TOTAL.replace(right, wrong).format(NEW), PLAIN)
    assert outcome(result)[:2] == ([1, 2], [])
    assert [(each.line, each.verified) for each in result.exercises[0].suspects] == [(line, True)]


def test_a_real_syntax_error_beside_newer_syntax_is_not_held(grade):
    result = grade(TOTAL.format(f"{NEW}\n    what is this then"), PLAIN)
    assert outcome(result) == ([0, 2], [], False)
    assert result.exercises[0].syntax_error.frames[0].line == 3


@pytest.mark.parametrize(("without", "flags"), [("", []), ("wasm", ["newer_python"])])
def test_the_self_check_warns_only_of_what_would_be_held(
    course, tmp_path, monkeypatch, without, flags
):
    need(layers.has_wasm(), "needs Wasmtime")
    monkeypatch.setenv("GRADER_SANDBOX_WITHOUT", without)
    files = course_files(course, course.select(), "week")
    assert ("newest_python" in json.loads(files["exercises/course.json"])) == (not without)
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    shipped, newer = Course(tmp_path), "import heapq; values is None and heapq.heappop_max"
    with Grader(shipped, shipped.select(), self_check=True) as checker:
        alone = checker.grade_cells([TOTAL.format(newer), NUMPY], "hw.ipynb")
        both = checker.grade_cells([NUMPY.replace("return", f"{newer}; return")], "hw.ipynb")
    assert (alone.flags, both.flags) == (flags, ["newer_python"])
