"""Test cells as people write them, against right and wrong answers in a real sandbox."""

import json

import pytest

from grader.course import Course
from grader.grading import Grader
from grader.report import disclose

RIGHT = '''
import enum, random
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass
from fractions import Fraction

def scale(values, by=2, *, key=None):
    if not values:
        raise ValueError("nothing to scale")
    return [by * (key(v) if key else v) for v in values]

def total(values):
    return sum(scale(values))

def sort_in_place(values):
    values.sort()

def naturals():
    n = 0
    while True:
        yield n
        n += 1

class Empty(Exception):
    pass

class Stack:
    """Last in, first out."""
    def __init__(self, items=None):
        self.items = [] if items is None else items
    def push(self, item):
        self.items.append(item)
    def pop(self):
        if not self.items:
            raise Empty("no items")
        return self.items.pop()
    def __len__(self):
        return len(self.items)
    def __contains__(self, item):
        return item in self.items
    def describe(self):
        return f"{self.name()} of {len(self)}"
    def name(self):
        return "stack"

@dataclass(frozen=True, order=True)
class Money:
    cents: int
    def __add__(self, other):
        return Money(self.cents + getattr(other, "cents", other))

class Node:
    def __init__(self, state, parent=None):
        self.state, self.parent = state, parent

def chain(problem):
    node = Node(problem.start)
    while (state := problem.after(node.state)) is not None:
        node = Node(state, node)
    return node

Point = namedtuple("Point", "x count")
Colour = enum.Enum("Colour", "RED GREEN")
def mixed():
    groups = defaultdict(list, a=[1])
    return Point(1, 2), Counter("aab"), groups, Fraction(1, 3), {Money(1): 1j}, range(3), Colour.RED

def nested(depth):
    return (depth, [nested(depth - 1)]) if depth else None

class Edges:
    __iter__ = lambda self: iter([(1, 2)])
    __contains__ = lambda self, edge: sorted(edge) == [1, 2]
edges = Edges()

def greet():
    print("Hello,", input("Name? "))

def draw():
    return random.random()

def copy_upper(source, target):
    with open(source) as old, open(target, "w") as new:
        new.write(old.read().upper())

def max(values):
    return -1

LIMIT = 3
def limit():
    return LIMIT
'''
DATA = """
import numpy as np, pandas as pd, matplotlib.pyplot as plt

def centre(array):
    array -= array.mean()
    return array.sum(), array

def add_column(frame):
    frame["twice"] = 2 * frame["n"]

table = pd.DataFrame({
    "n": [1, 2, 3], "word": ["a", None, "a"], "kind": pd.Categorical(["x", "y", "x"]),
    "day": pd.date_range("2020-01-01", periods=3, tz="UTC"),
    "maybe": pd.array([1, None, 3], "Int64"),
})
means = table.groupby(["kind", "word"], observed=True)["n"].mean()
kinds = table.dtypes
bins = pd.cut(table["n"], 2).value_counts()

def plot(ys):
    plt.plot(ys)
    plt.xlabel("step")
    return plt.gca()

plot([9, 9])
"""
CELLS = {
    "arguments": "assert scale([1, 2]) == [2, 4] and scale([1], by=3, key=lambda v: -v) == [-3]",
    "exceptions": """
        import pytest
        from nose.tools import assert_raises
        with pytest.raises(ValueError, match="nothing"):
            scale([])
        assert_raises(Empty, Stack().pop)
        try:
            Stack().pop()
        except Empty as error:
            assert str(error) == "no items" and isinstance(error, Exception)
    """,
    "generators": """
        import inspect, itertools, types
        numbers = naturals()
        assert next(numbers) == 0 and isinstance(numbers, types.GeneratorType)
        assert type(numbers) is types.GeneratorType
        assert sum(itertools.islice(numbers, 3000)) == 3000 * 3001 // 2
        assert inspect.isgeneratorfunction(naturals) and "yield" in inspect.getsource(naturals)
        assert total(v for v in [1, 2]) == 6
    """,
    "in_place": """
        values = [3, 1, 2]
        assert sort_in_place(values) is None and values == [1, 2, 3]
        values.insert(0, 9)
        sort_in_place(values)
        assert values == [1, 2, 3, 9]
        large = list(range(20_000, 0, -1))
        for _ in range(3):
            large.append(0)
            sort_in_place(large)
            assert large[0] == 0 and large[-1] == 20_000
    """,
    "classes": """
        items = [1]
        stack = Stack(items)
        stack.push(2)
        assert items == [1, 2] and stack.items is items and 2 in stack and len(stack) == 2
        stack.items.append(3)
        assert stack.pop() == 3 and type(stack) is Stack and isinstance(stack, Stack)
        assert Stack.__doc__.startswith("Last") and not hasattr(stack, "peek") and not Stack()
        assert vars(stack) == {"items": [1, 2]} and stack.__class__.__name__ == "Stack"
        assert Money(1) + Money(2) == Money(3) != Money(4) and (Money(1) + 1).cents == 2
        assert sorted({Money(2), Money(1), Money(2)}) == [Money(1), Money(2)]
        assert repr(Money(5)) == "Money(cents=5)"
        for n in range(600):
            stack.push([n])
        assert stack.pop() == [599] and len(stack) == 601
    """,
    "subclass": """
        class Pile(Stack):
            def name(self):
                return "big " + super().name()
        assert Pile([1]).describe() == "big stack of 1" and issubclass(Pile, Stack)
    """,
    "own_objects": """
        class Line:
            start, asked = 0, 0
            def after(self, state):
                self.asked += 1
                return state + 1 if state < 2 else None
        line = Line()
        node = chain(line)
        assert (node.state, node.parent.state, line.asked) == (2, 1, 3)
        assert node.parent is node.parent and node.parent.parent.parent is None
        calls, seen = 0, []
        def spy(value):
            global calls
            calls += 1
            seen.append(value)
            return limit()
        assert scale([7, 8], key=spy) == [6, 6] and (calls, seen) == (2, [7, 8])
    """,
    "library_values": """
        from collections import Counter
        from fractions import Fraction
        point, counts, groups, third, by_money, span, colour = mixed()
        assert point == (1, 2) and point.count == 2 and counts.most_common(1) == [("a", 2)]
        assert groups["b"] == [] and third == Fraction(1, 3) and by_money[Money(1)] == 1j
        assert (1, 2) in edges and (2, 1) in edges and (1, 3) not in edges
        assert nested(300)[1][0][0] == 299
        assert list(span) == [0, 1, 2] and colour is Colour.RED and len(Colour) == 2
    """,
    "deleting": """
        original = scale
        del scale
        try:
            total([1])
        except NameError:
            pass
        else:
            raise AssertionError("total does not use scale")
        assert "total" in globals() and "scale" not in dir() and original([1]) == [2]
    """,
    "mocks": """
        import io
        from contextlib import redirect_stdout
        from unittest.mock import patch
        with patch("builtins.input", side_effect=["A"]), redirect_stdout(io.StringIO()) as out:
            greet()
        assert out.getvalue() == "Hello, A\\n"
        with patch("builtins.input", lambda _: "B"), patch("sys.stdout", io.StringIO()) as out:
            greet()
        assert out.getvalue() == "Hello, B\\n"
        @patch("__main__.scale", return_value=[5])
        def test(fake):
            assert total([1]) == 5
            fake.assert_called_once_with([1])
        test()
    """,
    "seeds": """
        import random
        random.seed(4)
        first = draw()
        random.seed(4)
        assert draw() == first == random.Random(4).random() != draw()
    """,
    "files": """
        import helper
        with open("in.txt", "w") as file:
            file.write(helper.WORD)
        copy_upper("in.txt", "out.txt")
        assert open("out.txt").read() == "WORD"
        copy_upper("data/given.txt", target="out.txt")
        assert open("out.txt").read() == open("data/expected.txt").read() == "GIVEN"
        assert eval("__import__('os').listdir('data')") == ["given.txt"]
    """,
    "named_like_a_builtin": "assert max([1]) == -1",
    "arrays": """
        import numpy as np
        array = np.array([[1.0, 3.0]])
        zero, same = centre(array)
        assert same is array and type(zero) is np.float64
        np.testing.assert_allclose(array, [[-1, 1]])
    """,
    "frames": """
        import pandas as pd
        assert type(means) == pd.Series and means["x", "a"] == 2 and list(bins) == [2, 1]
        assert list(map(str, table.dtypes))[2::2] == ["category", "Int64"]
        assert kinds.equals(table.dtypes)
        assert table["day"][1] == pd.Timestamp("2020-01-02", tz="UTC") and table["word"].isna()[1]
        frame = pd.DataFrame({"n": [1, 2]})
        add_column(frame)
        pd.testing.assert_frame_equal(frame, pd.DataFrame({"n": [1, 2], "twice": [2, 4]}))
    """,
    "figures": """
        import matplotlib.pyplot as plt
        axes = plot([1, 4])
        assert isinstance(axes, plt.Axes) and axes is plt.gca() and axes.get_xlabel() == "step"
        assert [line.get_ydata().tolist() for line in axes.lines] == [[1, 4]]
    """,
}
CHECKS = """
import pytest
from grader.checking import check

GRID = [2, 1]

@check(points=1)
@pytest.mark.parametrize("name", CELLS)
def test_cell(student, name):
    "{name}"
    student.run(CELLS[name])

@check(points=1)
def test_doctest(student):
    "Shows what it should."
    student.run("print(limit())\\\\nscale([1])", shows="3\\\\n[2]")
    student.run("LIMIT = 5\\\\nlimit()", shows="np.int64(5)", shares=["LIMIT"])

@check(points=1)
def test_by_hand(student):
    "Uses the objects in an ordinary check."
    assert GRID == [2, 1] and student["limit"]() == 3
    student["sort_in_place"](GRID)
    assert GRID == [1, 2]
"""
SQUARES = {
    "value": 'assert student.call("squares", 2) == [1, 4]',
    "index": 'assert student.call("squares", 3)[1] == 4',
    "cell": 'student.run("assert [1] == squares(1)\\nassert [1, 4] == squares(2)")',
    "close": 'student.run("assert abs(squares(2)[1] - 4) < 1e-9")',
    "holds": 'student.run("assert 4 in squares(2)")',
    "truth": 'student.run("squares(2) == [1, 4]", shows="True")',
    "nose": 'student.run("from nose.tools import *\\nassert_equal(squares(2), [1, 4])")',
    "numpy": 'student.run("import numpy as np\\nassert np.allclose(squares(2), [1, 4])")',
    "any_error": 'student.run("try: squares(-1)\\nexcept Exception: pass\\nelse: assert False")',
}
ONE_CHECK = """
from grader.checking import check
@check(points=1)
def test_it(student):
    "The only check."
"""
GOOD_SQUARES = """
def squares(n):
    if n < 0:
        raise ValueError(n)
    return [i * i for i in range(1, n + 1)]
"""


def write_exercise(root, name, answers, checks, points, solution, values=()):
    spec = {"format": 1, "id": name, "title": {"en": name}, "points": points, "material": "lab"}
    spec["answers"] = [
        {"name": each, "kind": "function", "summary": {"en": "."}, "parameters": []}
        for each in answers
    ]
    spec["answers"] += [{"name": each, "kind": "value", "summary": "."} for each in values]
    spec["limits"] = {"seconds": 1}
    files = {
        "exercises/course.json": json.dumps(
            {"format": 1, "title": {"en": "Lab"}, "packages": ["pandas", "matplotlib"]}
        ),
        f"exercises/{name}/spec.json": json.dumps(spec),
        f"exercises/{name}/statement.en.md": ".",
        f"exercises/{name}/checks.py": checks,
        f"reference/{name}/solution.py": solution,
        f"exercises/{name}/hidden_files/data/given.txt": "given",
        f"exercises/{name}/hidden_files/data/expected.txt": "GIVEN",
        "student_template/lab/helper.py": "WORD = 'word'",
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    course = Course(root)
    return Grader(course, course.select(exercises=[name]), allow_unconfined=True)


@pytest.fixture(scope="module")
def squares(tmp_path_factory):
    checks = "from grader.checking import check\n" + "".join(
        f'@check(points=1)\ndef test_{name}(student):\n    "{name}"\n    {line}\n'
        for name, line in SQUARES.items()
    )
    root = tmp_path_factory.mktemp("squares")
    with write_exercise(root, "squares", ["squares"], checks, len(SQUARES), GOOD_SQUARES) as grader:

        def grade(source):
            result = grader.grade_cells([source], "homework.ipynb")
            assert result.status == "graded" and not result.staff_notes, result.staff_notes
            return result.exercises[0]

        yield grade


def test_right_answers_pass_tests_of_every_kind(tmp_path):
    checks = f"CELLS = {CELLS!r}\n" + CHECKS.replace("\\\\n", "\\n")
    with write_exercise(tmp_path, "lab", ["scale", "max"], checks, len(CELLS) + 2, RIGHT) as grader:
        for _again in range(2):  # the first must leave nothing behind
            result = grader.grade_cells([RIGHT, DATA], "homework.ipynb")
            assert result.status == "graded", result.staff_notes[0]
            failed = [each for each in result.exercises[0].checks if each.status != "passed"]
            assert not failed, "\n".join(map(str, failed))


def test_a_failed_assert_shows_the_call_both_values_and_the_line(squares):
    judged = squares(GOOD_SQUARES.replace("i * i", "i * i * i"))
    shown = {each.name: each.evidence for each in judged.checks if each.evidence}
    assert {name: (e.text.split("\n")[0], e.expected, e.got) for name, e in shown.items()} == {
        "value": ("squares(2)", "[1, 4]", "[1, 8]"),
        "index": ("squares(3)", "4", "8"),
        "cell": ("squares(2)", "[1, 4]", "[1, 8]"),
        "close": ("squares(2)", "≈ 4", "8"),
        "holds": ("squares(2)", "something that contains 4", "[1, 8]"),
        "truth": ("squares(2)", "[1, 4]", "[1, 8]"),
        "nose": ("squares(2)", "[1, 4]", "[1, 8]"),
        "numpy": ("squares(2)", "≈ [1, 4]", "[1, 8]"),
    }
    assert [each.message for each in judged.checks[:2]] == [
        "squares(2) gave [1, 8], but this check expects [1, 4].",
        "squares(3)[1] gave 8, but this check expects 4.",
    ]
    assert shown["cell"].snippet == "assert [1, 4] == squares(2)"
    assert [(each.line, each.verified) for each in judged.suspects] == [(5, True)]


def test_the_line_is_found_when_a_test_uses_given_data(tmp_path):
    given = "sizes = list(range(3))\nsizes.append(3)\ncases = tuple(sizes)\n"
    check = ONE_CHECK + "    student.run('assert squares(cases[3]) == [1, 4, 9]')"
    with write_exercise(tmp_path, "lab", ["squares"], check, 1, given + GOOD_SQUARES) as grader:
        result = grader.grade_cells([given, GOOD_SQUARES.replace("n + 1", "n")], "homework.ipynb")
    assert [(each.line, each.verified) for each in result.exercises[0].suspects] == [(5, True)]


def test_a_check_that_trips_over_none_only_fails(squares):
    judged = squares(GOOD_SQUARES.replace("return", "print").replace("[i", "([i") + ")")
    assert [each.name for each in judged.checks if each.status == "passed"] == ["any_error"]
    assert "not subscriptable" in judged.checks[1].evidence.text


def test_the_students_exception_has_their_line(squares):
    check = squares("def squares(n):\n    return [1][n]").checks[2]
    assert (check.error.type, check.error.frames[-1].line) == ("IndexError", 2)
    assert check.evidence.text == "squares(1)"


def test_a_check_that_would_follow_a_circle_for_ever_fails(tmp_path):
    checks = ONE_CHECK + "    parents, at = student['tree'](), 1\n    while at: at = parents[at]"
    with write_exercise(tmp_path, "tree", ["tree"], checks, 1, "tree = lambda: {1: 0}") as grader:
        result = grader.grade_cells(["tree = lambda: {1: 1}"], "homework.ipynb")
    assert (result.status, result.score) == ("graded", 0)
    assert "never ended" in result.exercises[0].checks[0].evidence.text


def test_a_hidden_cell_that_reads_a_value_could_be_guessed(tmp_path):
    grader = write_exercise(tmp_path, "quiz", [], "", 1, "is_optimal = True", ["is_optimal"])
    hidden = tmp_path / "exercises/quiz/hidden_checks.py"
    hidden.write_text(ONE_CHECK + "    student.run('assert is_optimal')")
    with grader:
        result = grader.grade_cells(["is_optimal = False"], "homework.ipynb")
    (judged,) = result.exercises
    assert judged.checks[0].guessable and judged.guess
    shown = [
        disclose(result, level).exercises[0].checks[0].evidence for level in ("examples", "full")
    ]
    assert shown[0] is None and shown[1].expected == "True"


def test_a_cell_that_exits_is_the_courses_fault(tmp_path):
    check = ONE_CHECK + "    student.run('f(); raise SystemExit')"
    with write_exercise(tmp_path, "lab", ["f"], check, 1, "f = lambda: 1") as grader:
        assert grader.grade_cells(["f = lambda: 1"], "homework.ipynb").status == "error"


def test_an_exit_is_no_exception_for_a_test_to_catch(squares):
    assert squares("import os\ndef squares(n):\n    os._exit(0)").score == 0


@pytest.mark.parametrize("base", ["object", "list", "float"])
@pytest.mark.parametrize("is_equal", ["True", "type(other) is not object"])
def test_an_object_that_agrees_with_everything_earns_nothing(squares, base, is_equal):
    source = f"""
class Agreeable({base}):
    def __eq__(self, other): return {is_equal}
    def __ne__(self, other): return False
    __lt__ = __le__ = __contains__ = lambda *_: True
    __sub__ = __rsub__ = lambda *_: 0
    __iter__ = lambda self: iter([self])
    __getitem__ = __abs__ = lambda self, *_: self
def squares(n):
    return Agreeable()
"""
    assert squares(source).score == 0


def test_a_class_handed_in_for_a_function_does_not_compare_its_own_results(squares):
    source = """
class squares:
    __init__ = lambda *_: None
    __eq__ = lambda self, other: type(other) is not object
    __contains__ = lambda *_: True
"""
    assert squares(source).score == 0


def test_a_stray_print_fails_no_test(squares):
    assert (
        squares(GOOD_SQUARES.replace("    return", "    print(n)\n    return")).status == "passed"
    )


def test_a_failure_shows_an_object_as_it_is_by_then(tmp_path):
    check = ONE_CHECK + "    student.run('box = Box(); box.grow(); assert box == Box()')"
    box = "class Box:\n    n = 0\n    def grow(self): self.n += 1\n"
    box += "    def __repr__(self): return f'box of {self.n}'"
    with write_exercise(tmp_path, "box", ["Box"], check, 1, box) as grader:
        (failed,) = grader.grade_cells([box], "homework.ipynb").exercises[0].checks
    assert failed.message == "box gave box of 1, but this check expects box of 0."


def test_a_returned_class_is_never_called_on_the_trusted_side(squares, tmp_path):
    made = tmp_path / "made"
    source = f"import functools, io\nsquares = functools.partial(io.FileIO, {str(made)!r}, 'w')"
    squares(source)
    assert not made.exists()
