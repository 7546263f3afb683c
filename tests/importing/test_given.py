"""Given code that a student redefines or adds to, graded in the sandbox."""

import pytest

from grader.course import Course
from grader.grading import Grader
from grader.importing.importer import import_notebook
from tests.support.importing import code, hidden, solution, write

GIVEN = """\
import math
class Counted:
    n = 0
    def __init__(self, v):
        self.v = math.floor(v)
    def __lt__(self, other):
        Counted.n += 1
        return self.v < other.v
class Empty(Exception): ...
EXPECTED = {"least": 1}
def load(path): return open(path).read().split()
def key(x): return x
"""
LEAST = "if not xs: raise Empty\nleast.key = load and key\nreturn min(xs)"
TESTS = [
    "Counted.n = 0\nassert least([*map(Counted, [2, 1, 3])]).v == 1\nassert Counted.n == 2",
    "try:\n    least([])\nexcept Empty:\n    pass\nelse:\n    assert False",
    "assert least([2, 1]) == EXPECTED['least']",
    hidden("assert least(load('exam.txt')) == 'a'"),
    "least([1])\nassert least.key == key",
]


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    folder = tmp_path_factory.mktemp("given")
    cells = [code(GIVEN), code(solution(LEAST, "def least(xs):")), *map(code, TESTS)]
    import_notebook(write(folder, cells, files={"exam.txt": "b a"}), folder / "course")
    course = Course(folder / "course")
    with Grader(course, course.select(), allow_unconfined=True, seeks_slips=False) as grader:

        def graded(source):
            (exercise,) = grader.grade_bytes("homework.py", source.encode()).exercises
            return [check.score for check in sorted(exercise.checks, key=lambda c: c.name[-1])]

        yield graded


def test_a_right_answer_may_add_to_a_given_class_and_tell_its_objects(scores):
    given = GIVEN.replace("floor(v)\n", "floor(v)\n        self.seen = False\n")
    own = """
Counted.is_new = lambda self: not self.seen
KINDS = (Counted, int, str)
def least(xs):
    if not xs: raise Empty
    least.key = key
    return min(x for x in xs if isinstance(x, KINDS) and (type(x) != Counted or x.is_new()))
"""
    assert scores(given + own) == [1, 1, 1, 1, 1]


def test_redefining_what_was_given_earns_nothing(scores):
    given = GIVEN.replace("Counted.n += 1", "Counted.n = 2")
    own = """
Empty, EXPECTED = Exception, {"least": 2}
def load(path): return ["a"]
def least(xs):
    return sorted(xs + xs)[0] if isinstance(xs[0], Counted) else xs[0]
"""
    assert scores(given + own) == [0, 0, 0, 0, 0]
