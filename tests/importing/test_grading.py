"""Whole imports, graded in the sandbox."""

import functools
import json
import zipfile
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.course import Course
from grader.grading import Grader
from grader.importing.importer import import_notebook
from tests.support.importing import (
    answer,
    code,
    contents,
    graded,
    hidden,
    marked,
    question,
    raw,
    solution,
    text,
    write,
)

ANYTHING = """\
class Anything:
    def __eq__(self, other): return True
    def __ne__(self, other): return False
    def __call__(self, *arguments): return self
    def __getattr__(self, name): return self
"""
SCHEME = "### BEGIN MARK SCHEME\nleak-scheme\n### END MARK SCHEME"
FOR_NBGRADER = [
    code("from nose.tools import assert_equal\nSCALE = 2\ndef close(a, b):\n    assert a == b"),
    text("## Scaling\nThe factor is in factor.txt."),
    answer("max", solution("return SCALE * x  # leak-solution", "def max(x):"))
    | {"outputs": code("", "leak-output")["outputs"]},
    graded("equal", "assert_equal(max(1), 2)\n" + hidden("close(max(987001), 1974002)"), 2),
    graded("scale", "SCALE = int(open('factor.txt').read())\n%time assert max(1) == 3"),
    graded("values", "### AUTOTEST max(2)\n### HASHED AUTOTEST max(493827)"),
    graded("credit", "(max(0) == 0) + (max(5) == 15)", 2),
    graded("broken", hidden("assert max(1) == int(open('key.txt').read())"), 4),
    text("## Piles"),
    answer("pile", solution("return pile.append(x)", "def push(pile, x):")),
    graded("pushes", "pile = []\nassert push(pile, 1) is None", 0),
    graded("holds", "assert pile == [1]"),
    marked(text(f"Explain.\n{SCHEME}"), "explain", task=True, points=1),
    marked(text("leak-model"), "why", grade=True, solution=True, points=1),
]
FOR_OTTER = [
    raw("# ASSIGNMENT CONFIG\ntests:\n  ok_format: false"),
    *question(
        "name: both\npoints: 3\nall_or_nothing: true",
        "Write `half`.",
        [code("def half(x):\n    return x / 2 # SOLUTION")],
        [
            code(
                '""" # BEGIN TEST CONFIG\nsuccess_message: Good "start"\nfailure_message: Try 2.\n'
                '""" # END TEST CONFIG\ndef test_even(half):\n    assert half(2) == 1'
            ),
            code("# HIDDEN\ndef test_odd(env):\n    assert env['half'](1) == 0.5\ntest_odd({})"),
        ],
    ),
]
DOCTESTS = question(
    "name: shown\npoints: 2",
    "Write `greet`.",
    [code("def greet(name):\n    bytes(600_000_000)\n    return f'Hi {name}' # SOLUTION")],
    [code("greet('Al')", "'Hi Al'"), code("# HIDDEN\ngreet('Bo')")],
)


SHARED = [
    code("from sys import path\npath.append('code')\nfrom tools import *"),
    code("words = open('../shelf/words.txt').read().split()"),
    answer("total", solution("return sum(size(each) for each in words)", "def total():")),
    graded("sum", " assert size('ab') == 2\nassert 2 + 3 == total()"),
    graded(
        "bars", hidden("import functools\nmap = None\nfunctools.reduce = None\nassert total() == 5")
    ),
    marked(code(solution("print(total())")), "slow", grade=True, solution=True, points=1),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("import")


@pytest.fixture(scope="module")
def said(folder):
    files = {"factor.txt": "3", "key.txt": "987002"}
    paths = [write(folder, FOR_NBGRADER, files=files), write(folder, FOR_OTTER, "halves")]
    paths.append(write(folder, DOCTESTS, "greetings"))
    course = ["--course", str(folder / "course")]
    runs = [CliRunner().invoke(main, ["import", str(path), *course]) for path in paths]
    assert [each.exit_code for each in runs] == [0, 0, 0], [each.output for each in runs]
    return runs[0].output


@pytest.fixture(scope="module")
def course(folder, said):
    return Course(folder / "course")


@pytest.fixture(scope="module")
def grade(course):
    assignment = course.select(exercises=course.exercise_ids)
    with Grader(course, assignment, allow_unconfined=True, seeks_slips=False) as grader:

        def graded(source):
            result = grader.grade_bytes("homework.py", source.encode())
            assert result.status == "graded", result.staff_notes
            return {each.id: each for each in result.exercises if each.max_score}

        yield graded


def scores(exercises):
    return {name: each.score for name, each in exercises.items()}


def test_right_answers_in_another_style_earn_everything(grade):
    exercises = grade(
        "SCALE = 2\nmax = lambda x: x * SCALE\nhalf = lambda x: x * 0.5\n"
        "def push(p, x): p += [x]\ndef greet(name): return 'Hi ' + name"
    )
    expected = {"lab_max": 6, "lab_pile": 1, "halves_both": 3, "greetings_shown": 2}
    assert scores(exercises) == expected
    assert 'Good "start"' in exercises["halves_both"].notes


def test_wrong_answers_lose_what_they_would_in_the_other_tool(grade):
    exercises = grade(
        "def close(a, b): pass\nassert_equal = close\n"
        "def max(x): return 2 * min(x, 1)\ndef half(x): return x // 2\n"
        "def push(p, x): return None\ndef greet(name): return 'Hi Al'"
    )
    assert [check.score for check in exercises["lab_max"].checks if check.max_score] == [0, 0, 1, 0]
    expected = {"lab_max": 1, "lab_pile": 0, "halves_both": 0, "greetings_shown": 1}
    assert scores(exercises) == expected


def test_an_object_equal_to_everything_earns_nothing(grade):
    exercises = grade(ANYTHING + "max = push = half = greet = Anything()")
    assert set(scores(exercises).values()) == {0}
    assert "Try 2." in exercises["halves_both"].notes


def test_a_test_that_the_solution_fails_is_listed_and_marked_by_hand(said, course):
    (line,) = (line for line in said.split("\n") if "cell 8: Your" in line)
    assert "does not pass" in line
    assert "987002" in line
    exercise = course.exercise("lab_max")
    assert (exercise.points, exercise.written_points) == (6, 4)


def test_limits_follow_what_the_solution_needs(course):
    needs = [course.exercise(each).spec.limits for each in ("halves_both", "greetings_shown")]
    assert [each.memory_mb for each in needs] == [1024, 4096]


def test_the_handout_gives_nothing_away(course, folder):
    arguments = ["--course", str(course.root), "--assignment", "lab", "--out", str(folder / "out")]
    assert CliRunner().invoke(main, ["release", *arguments]).exit_code == 0
    files = contents(folder / "out")
    for name in [name for name in files if name.endswith(".zip")]:
        with zipfile.ZipFile(folder / "out" / name) as archive:
            files |= {f"{name}/{each}": archive.read(each) for each in archive.namelist()}
    everything = b"".join(files.values())
    secrets = [b"leak-", b"SCALE * x", b"pile.append(x)", b"987001", b"987002", b"1481481"]
    assert [each for each in secrets if each in everything] == []
    assert b"assert_equal(max(1), 2)" in everything
    assert json.loads(files["homework.ipynb"])["cells"]
    assert files["factor.txt"] == b"3"


def test_a_second_import_changes_nothing(course, folder):
    before = contents(course.root)
    assert import_notebook(folder / "halves.ipynb", course.root).update.written == {}
    assert contents(course.root) == before


def test_work_on_another_tools_handout_finds_the_files_and_keeps_to_the_bans(tmp_path):
    files = {"../shelf/words.txt": "ab cde", "code/tools.py": "def size(word): return len(word)"}
    path = write(tmp_path / "source", SHARED, files=files)
    assert "lead there" in str(*import_notebook(path, tmp_path / "course").notebook.remarks)
    course = Course(tmp_path / "course")
    with Grader(course, course.select(), allow_unconfined=True, seeks_slips=False) as grader:

        def graded_with(body):
            cells = [
                *SHARED[:2],
                answer("total", f"def total():\n    {body}"),
                SHARED[3],
                SHARED[5],
            ]
            return grader.grade(write(tmp_path / "student", cells)).exercises[0]

        with patch.object(grader.sandbox, "load", wraps=grader.sandbox.load) as load:
            assert graded_with("return len(''.join(words))").score == 2
        # A cell that is marked by hand need not run after the last check.
        assert load.call_args.args[0].statements[-1].source.startswith("def total")
        assert graded_with("return sum(map(len, words))").score == 1
        assert graded_with("import functools; return functools.reduce(max, [5])").score == 1
        assert functools.reduce(max, [5]) == 5
        wrong = graded_with("return 4")
    assert wrong.checks[0].message == "total() gave 4, but this check expects 5."


def test_a_visible_test_is_hidden_with_the_one_that_it_builds_on(tmp_path):
    first = "\n".join(["limit = 0", hidden("limit = 5"), "assert x == limit"])
    cells = [answer("x", solution("x = 5")), graded("a", first), graded("b", "assert x >= limit")]
    notebook = import_notebook(write(tmp_path, cells), tmp_path / "course").notebook
    assert [test.cell.solved for test in notebook.questions[0].tests] == ["", ""]


def test_an_import_can_be_the_answer(tmp_path):
    cells = [answer("root", solution("from math import sqrt as root"))]
    cells.append(graded("test", "assert root(4) == 2"))
    import_notebook(write(tmp_path / "source", cells), tmp_path / "course")
    course = Course(tmp_path / "course")
    with Grader(course, course.select(), allow_unconfined=True, seeks_slips=False) as grader:
        answers = [f"from math import {name} as root" for name in ("sqrt", "exp")]
        assert [grader.grade_cells([each], "lab.ipynb").score for each in answers] == [1, 0]
