"""Comparing an answer with the reference, on inputs that Hypothesis draws."""

import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

from grader.checking import compare_with_reference
from grader.checking.comparing.drawing import drawn
from grader.checking.comparing.likeness import are_alike
from grader.errors import GraderError
from grader.grading import Grader
from grader.handout.building import handout_files
from grader.report import disclose
from tests.rules.courses import answer, course_of, exercise

REFERENCE = {
    "largest": """
def largest(values):
    if not values:
        raise ValueError("no values")
    best = values[0]
    for value in values:
        if value > best:
            best = value
    return best""",
    "mean": "def mean(values):\n    return sum(values) / len(values)",
    "flip": "def flip(values):\n    values.reverse()",
    "place": "def place(values):\n    return values.index(min(values))",
    "doubled": "import numpy as np\ndef doubled(values):\n    return np.array(values) * 2",
    "Stack": """
class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
        return self""",
    "halvings": """
def halvings(n):
    return 0 if n < 2 else 1 + halvings(n // 2)""",
}
CHECKS = '''
from hypothesis import strategies as st
from grader.checking import check, compare_with_reference

NUMBERS = st.lists(st.integers(-99, 99))

def pushed(code, items):
    stack = code["Stack"]()
    return [stack.push(each) for each in items][-1:]

COMPARISONS = {
    "largest": lambda student: compare_with_reference("largest", NUMBERS, cases=25),
    "mean": lambda student: compare_with_reference("mean", st.lists(st.floats(-99, 99)), cases=30),
    "flip": lambda student: compare_with_reference(student["flip"], NUMBERS, cases=20),
    "place": lambda student: compare_with_reference(
        "place", NUMBERS, accept=lambda got, right, values: values[got] == values[right], cases=30
    ),
    "doubled": lambda student: student.run("""
        from hypothesis import strategies as st
        from grader.checking import compare_with_reference
        compare_with_reference(doubled, st.lists(st.integers(0, 9), min_size=1), cases=10)
    """),
    "Stack": lambda student: compare_with_reference("Stack", NUMBERS, call=pushed, cases=10),
    "halvings": lambda student: student.run("""
        from hypothesis import given, settings, strategies as st

        @settings(max_examples=20)
        @given(st.integers(1, 10**6))
        def test_halvings(n):
            assert halvings(n) == n.bit_length() - 1

        test_halvings()
    """),
}

@check(points=1)
def test_alike(student):
    "Does what the reference does."
    COMPARISONS[NAME](student)
'''


def files_for(name, checks=CHECKS, file="hidden_checks.py"):
    kind, folder = "class" if name == "Stack" else "function", name.lower()
    return exercise(folder, [answer(name, kind)], 1, limits={"seconds": 0.5}) | {
        f"exercises/{folder}/{file}": f"NAME = {name!r}\n{checks}",
        f"reference/{folder}/solution.py": REFERENCE[name],
    }


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    files = {path: text for name in REFERENCE for path, text in files_for(name).items()}
    course = course_of(tmp_path_factory.mktemp("course"), files)
    with Grader(course, course.select(), allow_unconfined=True, seeks_slips=False) as opened:
        yield opened


def judged(grader, code, student="s1"):
    result = grader.grade_cells([code], "work.ipynb", student)
    assert result.staff_notes == []
    (found,) = [each for each in disclose(result, "examples").exercises if each.status != "missing"]
    return found


def example(grader, code, student="s1"):
    shown = judged(grader, code, student).diagnoses[0].example
    return shown.text, shown.expected, shown.got


@pytest.mark.parametrize(
    "code",
    [
        "def largest(values):\n    return max(values)",
        "class Empty(ValueError):\n    pass\ndef largest(v):\n    if v:\n        v.sort()\n"
        "        return float(v.pop())\n    raise Empty",
        "def mean(values):\n    return sum(each / len(values) for each in reversed(values))",
        "def flip(values):\n    values[:] = values[::-1]\n    return values",
        "def place(values):\n    return min(range(len(values))[::-1], key=values.__getitem__)",
        "def doubled(values):\n    return [2.0 * each for each in values]",
        REFERENCE["Stack"].replace("[]", "[]\n        self.size = 0"),
        "def halvings(n):\n    return len(bin(n)) - 3",
    ],
)
def test_other_right_styles_pass(grader, code):
    assert judged(grader, code).status == "passed"


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("def largest(v):\n    return max(v + [0]) if v else max(v)", ("largest([-1])", "-1", "0")),
        (
            "def largest(v):\n    return max(v, default=None)",
            ("largest([])", "raises ValueError", "None"),
        ),
        (
            "def largest(v):\n    return max(v) + 1 // (len(v) - 3) * 0",
            (
                "largest([0, 0, 0])",
                "0",
                "raises ZeroDivisionError: integer division or modulo by zero",
            ),
        ),
        ("def mean(v):\n    return sum(v) // len(v)", ("mean([1.5])", "1.5", "1.0")),
        ("def flip(v):\n    return v[::-1]", ("flip([0, 1])", "leaves [1, 0]", "leaves [0, 1]")),
        ("def place(v):\n    return None", ("place([0])", "for example, 0", "None")),
        ("def doubled(v):\n    return v * 2", ("doubled([0])", "[0]", "[0, 0]")),
        (
            REFERENCE["Stack"].replace("append(item)", "insert(0, item)"),
            ("Stack, with [0, 1]", "[Stack(items=[0, 1])]", "[Stack(items=[1, 0])]"),
        ),
    ],
)
def test_a_wrong_answer_is_shown_its_smallest_case(grader, code, shown):
    assert example(grader, code) == shown


def test_an_object_equal_to_everything_fails(grader):
    code = "class Any:\n    __eq__ = lambda *_: True\ndef mean(values):\n    return Any()"
    assert judged(grader, code).status == "failed"


def test_a_hang_is_shown_a_case_too(grader):
    code = "import time\ndef largest(v):\n    time.sleep(9 * (len(v) > 1))\n    return max(v)"
    text, _expected, got = example(grader, code)
    assert (text, got[:30]) == ("largest([0, 0])", "largest did not finish in time")


def test_state_that_is_kept_between_calls_is_shown_by_a_second_call(grader):
    code = "def mean(v, seen=[]):\n    seen.append(1)\n    return sum(v) / len(v) + len(seen) - 1"
    shown = judged(grader, code).diagnoses[0].example
    assert "wrong when it is called again" in shown.text
    assert float(shown.got) == float(shown.expected) + 1


def test_a_cell_with_given_fails_on_its_smallest_case_each_time(grader):
    code = "def halvings(n):\n    return min(len(bin(n)) - 3, 5)"
    for student in ("s1", "s2"):
        result = grader.grade_cells([code], "work.ipynb", student)
        evidence = result.exercises[-1].checks[0].evidence
        assert (evidence.text.split()[0], evidence.expected, evidence.got) == (
            "halvings(64)",
            "6",
            "5",
        )


def test_the_faulty_line_is_found_and_the_snippet_fails(tmp_path):
    course = course_of(tmp_path, files_for("largest"))
    code = REFERENCE["largest"].replace("value > best", "value < best")
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        first, second = judged(grader, code), judged(grader, code, "s2")
    assert first == second
    assert [(each.line, each.verified) for each in first.suspects] == [(7, True)]
    with pytest.raises(AssertionError):
        exec(f"{code}\n{first.diagnoses[0].example.snippet}", {})
    exec(f"{REFERENCE['largest']}\n{first.diagnoses[0].example.snippet}", {})


@pytest.mark.parametrize(
    ("comparison", "reason"),
    [
        ("'mean', st.just([])", r"fails on mean\(\[\]\)(?s:.*)No other input did better"),
        ("'mean', st.just([1]), accept=lambda *_: False", "accept= does not accept its result"),
    ],
)
def test_a_faulty_comparison_gives_no_zero(tmp_path, comparison, reason):
    checks = CHECKS.replace("COMPARISONS[NAME](student)", f"compare_with_reference({comparison})")
    course = course_of(tmp_path, files_for("mean", checks))
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        result = grader.grade_cells([REFERENCE["mean"]], "work.ipynb")
    assert (result.status, result.score) == ("error", None)
    assert re.search(reason, result.staff_notes[0])


def test_the_inputs_do_not_depend_on_the_process_or_on_its_modules(tmp_path):
    (tmp_path / "local.py").write_text(f"NUMBERS = {[*range(5000, 5100)]}")
    script = (
        "import sys, local, grader.checking\nassert 'hypothesis' not in sys.modules\n"
        "from hypothesis import strategies as st\n"
        "from grader.checking.comparing.drawing import drawn\n"
        "print(ascii(drawn(st.tuples(st.lists(st.integers())), 60)))"
    )
    done = subprocess.run(
        [sys.executable, "-B", "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == ascii(drawn(st.tuples(st.lists(st.integers())), 60)) + "\n"
    assert [each.name for each in tmp_path.iterdir()] == ["local.py"]


def test_a_public_comparison_is_not_released(tmp_path):
    course = course_of(tmp_path, files_for("mean", file="checks.py"))
    with pytest.raises(GraderError, match=r"Move that check to hidden_checks\.py"):
        handout_files(course, course.select(), "en")


def test_in_the_instructors_kernel_it_runs_the_solution():
    seen = []
    compare_with_reference(seen.append, st.integers(0, 2))
    assert sorted(seen) == [0, 1, 2]
    with pytest.raises(TypeError):
        compare_with_reference(len, st.integers())
    with pytest.raises(GraderError, match="a Hypothesis strategy for each argument"):
        compare_with_reference(len, [1, 2])


FRAME = pd.DataFrame({"a": [0.3, None]})


@pytest.mark.parametrize(
    ("got", "expected", "is_alike"),
    [
        (0.1 + 0.2, 0.3, True),
        (0.3001, 0.3, False),
        (1e-7, 0.0, False),
        (float("nan"), float("nan"), True),
        (float("inf"), 1e308, False),
        (10**20 + 1, 10**20, False),
        (float(10**20), 10**20 + 7, False),
        (10**400, 1.0, False),
        (Fraction(1, 3), 1 / 3, True),
        (Decimal("0.5"), 0.5, True),
        ({"a": [0.1 + 0.2]}, {"a": [0.3]}, True),
        ({0.1 + 0.2}, {0.3}, True),
        ({1, 2}, {1}, False),
        ((1, 2), [1, 2], False),
        ("1", 1, False),
        (None, [], False),
        (np.array([[1, 2]]), np.array([1, 2]), False),
        (np.float64(0.1) + 0.2, 0.3, True),
        (FRAME + 1e-17, FRAME, True),
        (FRAME.rename(columns={"a": "b"}), FRAME, False),
        (FRAME["a"], FRAME, False),
    ],
)
def test_which_results_are_alike(got, expected, is_alike):
    assert are_alike(got, expected) is is_alike
