"""Slips in the styles that a first course in Python brings, each in a small course of its own."""

import json

import pytest

from grader.course import Course
from grader.grading import Grader

SHARED_HELPER = """
def is_prime(k):
    return k > 1 and all(k % d for d in range(2, k))
def count(n):
    return sum(is_prime(k) for k in range(n + 1))
def following(n):
    n += 1
    while not is_prime(n):
        n += 1
    return n
"""
CACHED = """
from functools import cache
@cache
def count(n):
    if n < 2:
        return 1
    return count(n - 1) + count(n - 2)
def following(n):
    return n + 1
"""
CLASS = """
from dataclasses import dataclass, field
@dataclass
class Tally:
    total: int
    seen: list = field(default_factory=list)
    def add(self, number):
        if number % 3 == 0:
            self.total += number
def count(n):
    tally = Tally(0)
    for each in range(n):
        tally.add(each)
    return tally.total
def following(n):
    return n + 1
"""
TEXT = """
HOUR = 60
def count(n):
    names = {0: "none", 2: "two"}
    try:
        name = names[n]
    except KeyError:
        name = "many"
    return f"{name}: {n // HOUR} h {n % HOUR}"
def following(n):
    found = [
        each
        for each in range(n, n + 9)
        if each % 4 == 0
    ]
    return found[0]
"""
ARRAYS = """
import numpy as np
def count(n):
    table = np.arange(6).reshape(2, 3) ** 2 * n
    column = table[:, 1]
    return int(column.sum())
def following(n):
    return n + 1
"""
BRANCHES = """
def count(n):
    total = 0
    for each in range(n):
        if each % 2:
            total += each * each
        else:
            total += each * 3 + n
    return total
def following(n):
    return n + 1
"""
LAMBDA = """
count = lambda n: n % 2 != 0 and n > 3
def following(n):
    return n + 1
"""
CHECKS = """
import pytest
from grader.checking import check

@check(points=1)
@pytest.mark.parametrize("name", ["count", "following"])
@pytest.mark.parametrize("numbers", [(2, 5), (0, 7, {largest})])
def test_results(student, name, numbers):
    "Gives the right results."
    right = {{}}
    exec({right!r}, right)
    for number in numbers:
        assert student.call(name, number) == right[name](number)
"""


def graded(root, right, meant, written, largest=130):
    assert right.count(meant) == 1
    answer = {"summary": {"en": "Do it."}, "kind": "function", "parameters": ["n"]}
    answers = [answer | {"name": name} for name in ("count", "following")]
    files = {
        "course.json": {},
        "assignments/week.json": {"exercises": [{"id": "mine"}], "shares": {"slip": 0.9}},
        "mine/spec.json": {"id": "mine", "points": 4, "answers": answers},
    }
    common = {"format": 1, "title": {"en": "Mine"}}
    texts = {f"exercises/{name}": json.dumps(common | each) for name, each in files.items()}
    texts["exercises/mine/statement.en.md"] = "Do it."
    texts["exercises/mine/checks.py"] = CHECKS.format(right=right, largest=largest)
    texts["reference/mine/solution.py"] = right
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    course = Course(root)
    with Grader(course, course.select(), allow_unconfined=True) as grader:
        result = grader.grade_cells([right.replace(meant, written)], "homework.ipynb")
    assert not result.staff_notes
    return result.exercises[0]


@pytest.mark.parametrize(
    ("right", "meant", "written", "line"),
    [
        (CACHED, "return 1", "return n", 6),
        (CLASS, "== 0:", "== 0", 8),
        (CLASS, "@dataclass\n", "", 3),
        (CLASS, "from dataclasses import dataclass, field", "", 3),
        (TEXT, "= 60", "= 100", 2),
        (TEXT, "KeyError", "IndexError", 7),
        (TEXT, "n % HOUR", "n / HOUR", 9),
        (TEXT, 'f"', '"', 9),
        (TEXT, "% 4 == 0", "% 4 != 0", 14),
        (TEXT, "\n    ]", "", 14),
        (ARRAYS, "[:, 1]", "[1, :]", 5),
        (CLASS, "= Tally(0)", "= Taly(0)", 11),
        (LAMBDA, "!= 0", "== 0", 2),
        (BRANCHES, "each * each", "each + each", 6),
    ],
    ids=lambda value: "" if isinstance(value, str) and len(value) > 50 else None,
)
def test_the_line_is_found_and_earns_the_share(tmp_path, right, meant, written, line):
    judged = graded(tmp_path, right, meant, written)
    assert [(each.line, each.verified) for each in judged.suspects] == [(line, True)]
    assert judged.score == 3.6


def test_a_helper_that_two_answers_share_is_one_slip_even_on_a_large_case(tmp_path):
    judged = graded(tmp_path, SHARED_HELPER, "k > 1", "k > 0", largest=1000)
    assert ([(each.line, each.verified) for each in judged.suspects], judged.score) == (
        [(3, True)],
        3.6,
    )


@pytest.mark.parametrize("blank", ["pass", "...", "print('TODO')"])
def test_a_block_that_was_left_for_later_earns_nothing_and_is_told_why(tmp_path, blank):
    judged = graded(tmp_path, BRANCHES, "total += each * each", blank)
    assert [each.verified for each in judged.suspects] == [True]
    assert (judged.score, judged.adjustment) == (2, None)
    assert "supplies much of the answer" in judged.notes[-1]
