import pytest

from tests.support.importing import Read, answer, code, graded, hidden, question, solution

STACK = answer("stack", solution("def pop(self):\n    return SIZE + shared()", "class Stack:"))


def after(tmp_path, *cells, files=None):
    cells = [
        graded(f"t{n}", each) if isinstance(each, str) else each for n, each in enumerate(cells)
    ]
    return Read(tmp_path, cells, files)


def test_imports_helpers_and_constants_are_trusted(tmp_path):
    given = [
        "import math, os",
        "SIZE, TOLERANCE = 3, 1e-6",
        "MOVED = 1",
        "table = [1]",
        "def close(a):\n    assert a < TOLERANCE",
        "def unshared(): return math.pi",
        "def shared(): return 1",
    ]
    test = "close(Stack().pop() + unshared() + shared() + table[0] + MOVED)"
    read = after(tmp_path, code("\n".join(given)), STACK, answer("m", solution("MOVED = 2")), test)
    assert read.prelude() == ["import math", given[1], *given[3:]]
    assert read.checks[0].prelude.students == {"Stack", "MOVED"}


def test_a_star_import_cannot_hide_an_answer(tmp_path):
    stars = code("from math import *\nfrom nose.tools import *")
    own = answer("sqrt", solution("return x ** 0.5", "def sqrt(x):"))
    read = after(tmp_path, stars, own, "assert_equal(floor(sqrt(5)), 2)")
    assert read.prelude() == ["from math import floor", "from nose.tools import assert_equal"]


def test_what_solutions_take_from_a_helper_module_is_the_students(tmp_path):
    files = {"tools.py": "class Node: ...\ndef verify(x): assert x"}
    cells = code("from tools import Node, verify"), answer("n", solution("n = Node()"))
    read = after(tmp_path, *cells, "verify(isinstance(n, Node))", files=files)
    assert read.prelude() == ["from tools import verify"]


def test_earlier_tests_are_replayed_without_their_asserts(tmp_path):
    first = "s = Stack()\nother = 1\ns.push(1)\nassert s.pop() == 1\nassert other"
    read = after(tmp_path, STACK, first, "assert s.empty()")
    assert read.checks[1].prelude.runs == [
        ("s = Stack()", False),
        ("s.push(1)", True),
        ("s.pop()", True),
    ]


def test_nothing_hidden_reaches_a_public_check(tmp_path):
    first = "s = Stack()\n" + hidden("s.push(77)")
    read = after(tmp_path, STACK, first, "assert s\n" + hidden("assert s.pop()"))
    assert read.prelude(-2) == ["s = Stack()"]
    assert read.prelude(-1) == ["s = Stack()", "s.push(77)"]
    assert b"77" not in read.files["exercises/lab_stack/checks.py"]


def test_a_visible_test_that_needs_hidden_code_is_hidden_too(tmp_path):
    read = after(tmp_path, STACK, hidden("size = 77"), "assert Stack().pop() == size")
    assert [(check.is_hidden, check.points) for check in read.checks] == [(True, 1), (True, 1)]
    assert read.prelude() == ["size = 77"]
    assert "3: It uses size, which only hidden code defines." in read.remarks


def test_a_name_that_a_later_cell_rebinds_is_the_students(tmp_path):
    again = answer("x", solution("x = 5"))
    read = after(tmp_path, STACK, "x, y = 1, 2\nassert Stack()", again, "assert x == 5")
    assert read.prelude() == []
    assert [each["name"] for each in read.spec(1)["answers"]] == ["x"]


def test_a_global_that_a_test_sets_is_shared_and_one_set_aside_is_not_replayed(tmp_path):
    aside = "kept = shared\ndel shared\nshared = kept"
    cells = code("def shared(): return 1"), STACK, aside, "SIZE = 1\nassert Stack() and shared()"
    read = after(tmp_path, *cells)
    assert [check.prelude.shares for check in read.checks] == [["shared"], ["SIZE"]]
    assert [read.prelude(0), read.prelude(1)] == [[], ["def shared(): return 1"]]


def test_tests_on_either_side_of_a_change_are_separate_exercises(tmp_path):
    cells = code("xs = [1]"), STACK, "assert Stack(xs)", code("xs = [2]"), "assert Stack(xs)"
    read = after(tmp_path, *cells)
    assert [read.spec(index)["answers"][0]["name"] for index in (0, 1)] == ["Stack", "Stack"]


def test_in_otter_one_test_does_not_rebind_a_name_for_the_next(tmp_path):
    tests = [code("x = 0\nassert x == 0"), code("assert x == 5")]
    read = Read(tmp_path, question("name: q", "Set x.", [code("x = 5 # SOLUTION")], tests))
    assert read.prelude() == []


def test_the_reference_has_what_the_answers_need_and_no_demonstration(tmp_path):
    given = "import random\nrandom.seed(1)\ngrid = [1]\nunused = 2\ndef draw(g): print(g)"
    cells = code(given), code("%time draw(grid)\n!ls\ngrid.append(2)")
    read = after(tmp_path, *cells, answer("n", solution("n = len(grid)")), "assert n == 2")
    lines = read.files["reference/lab_n/solution.py"].decode().split("\n")[1:]
    expected = ["import random", "random.seed(1)", "grid = [1]", "grid.append(2)", "n = len(grid)"]
    assert list(filter(None, lines)) == expected


LOADS = "import csv, random\ndef load(): return list(csv.reader(open('a.csv')))\n"
# The given code, the solution's body, the test, and whether `it` remains the student's.
GIVEN = {
    "literal": ("it = {'a': [1]}", "return it", "assert f() == it", False),
    "read from a file": (LOADS + "it = load()", "return it", "assert f() == it", False),
    "drawn": (LOADS + "it = [random.random()]", "return it", "assert f() == it", True),
    "to be filled": ("it = {'a': []}", "return 1", "assert f() == it", True),
    "changed by a solution": ("it = [1]", "return it.pop()", "assert f() == it", True),
    "changed by a test": ("it = [1]", "return it", "it.append(2)\nassert f() == it", True),
    "to be left alone": ("it = [1]", "return 1", "assert f() and it == [1]", True),
    "to be copied": ("it = [1]", "return it[:]", "assert f() is not it", True),
    "recursive": (
        "def it(n): return n and it(n - 1)",
        "return it(1)",
        "assert f() == it(1)",
        False,
    ),
    "counting": ("n = [1]\ndef it(): n.append(1)", "return it()", "assert f() == it()", True),
    "mocked": ("def it(): ...", "return it()", "with patch('__main__.it'): assert f(it)", True),
    "class for tests": ("class it: ...", "return 1", "assert f(it())", False),
    "class for solutions": ("class it: ...", "return it()", "assert isinstance(f(), it)", True),
}


@pytest.mark.parametrize(("given", "body", "test", "is_students"), GIVEN.values(), ids=GIVEN)
def test_given_code_is_trusted_unless_the_students_own_matters(
    tmp_path, given, body, test, is_students
):
    read = after(tmp_path, code(given), answer("f", solution(body, "def f(x=0):")), test)
    assert ("it" in read.checks[0].prelude.students) == is_students
