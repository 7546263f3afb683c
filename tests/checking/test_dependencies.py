"""A library or a Python that the grader lacks is never a zero, and demos earn no notes."""

import json
import shutil
import sys
from contextlib import ExitStack

import pytest

from grader.checking.newer_python import needed_by
from grader.checking.skipped_code import undefined_names
from grader.course import Course
from grader.grading import Grader
from grader.result import CheckResult, Error, ExerciseResult
from grader.sandbox.packages import offered
from grader.submission.program import OLDEST_PYTHON
from tests.support.course import COURSE, grader_for, source

UCS = source("ucs").replace("def ucs(", "def search(")
WRONG = "def search(problem):\n    return [problem.start]"
SORTED = "from sortedcontainers import SortedList"


def calling(line):
    return f"def ucs(problem):\n    {line}\n    return search(problem)"


@pytest.fixture(scope="module")
def grade():
    with grader_for("ucs") as grader:
        yield lambda *cells, lang="en": grader.grade_cells(cells, "hw.ipynb", "s1", lang)


@pytest.fixture(scope="module")
def grade_without_wasm():
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("GRADER_SANDBOX_WITHOUT", "wasm")
            patch.delenv("GRADER_SANDBOX", raising=False)
            grader = stack.enter_context(grader_for("ucs"))
        yield lambda *cells, lang="en": grader.grade_cells(cells, "hw.ipynb", "s1", lang)


@pytest.mark.parametrize(
    "cells",
    [
        [SORTED, calling("SortedList()")],
        ["from sortedcontainers import *", calling("SortedList()")],
        [calling(SORTED)],
        [SORTED, calling("try: SortedList()\n    except Exception: return None")],
        [SORTED, "EMPTY = SortedList()", calling("len(EMPTY)")],
        [
            f"try:\n    {SORTED}\nexcept ImportError:\n    SortedList = None",
            calling("SortedList()"),
        ],
        [
            f"try:\n    {SORTED}\n    import math\nexcept ImportError:\n    pass",
            calling("math.inf"),
        ],
    ],
)
def test_points_lost_to_a_missing_library_hold_the_grade(grade, cells):
    result = grade(UCS, *cells)
    assert (result.doubts, result.lacking) == (["missing_package"], ["sortedcontainers"])
    assert sum("sortedcontainers" in note for note in result.notes) == 1


@pytest.mark.parametrize(
    "cells",
    [
        [SORTED, calling("pass"), "print(SortedList(ucs(None)))"],
        [SORTED, calling("if not problem: SortedList()")],
        [SORTED, calling("undefined if problem else SortedList")],
    ],
)
def test_a_wrong_answer_is_not_held_for_a_library_that_cost_nothing(grade, cells):
    result = grade(WRONG, *cells)
    assert result.score < result.max_score
    assert result.flags == []


@pytest.mark.skipif(sys.platform == "win32", reason="The module is there.")
def test_a_module_that_only_windows_has_holds_the_grade(grade):
    assert grade(UCS, "import winsound", calling("winsound.MB_OK")).lacking == ["winsound"]


def test_what_a_stand_in_cannot_do_holds_the_grade(grade):
    result = grade(UCS, "import ipywidgets", calling("if ipywidgets.Tab().children: return []"))
    assert (result.doubts, result.lacking) == (["missing_package"], ["ipywidgets"])


def test_an_error_that_only_the_grader_meets_does_not_hide_the_code_after_it(grade):
    assert grade(UCS, calling("pass"), f"open('absent.csv')\n{WRONG}").score == 0


@pytest.mark.parametrize(
    ("line", "version"),
    [
        ('print(f"{getattr(problem, "start")}")', (3, 12)),
        ("from itertools import batched", (3, 12)),
        ("import heapq; heapq.heappush_max([], 1)", (3, 14)),
    ],
)
def test_points_lost_to_a_newer_python_hold_the_grade(grade_without_wasm, line, version):
    result = grade_without_wasm(UCS, calling(line), lang="fr")
    if sys.version_info >= version:
        assert (result.score, result.flags) == (result.max_score, [])
    else:
        assert result.doubts == ["newer_python"]
        assert "nécessite Python {}.{} (cellule 2".format(*version) in result.notes[1]


NEWER = {
    (3, 11): ["try: pass\nexcept* KeyError: pass", "from typing import Any, Self"],
    (3, 12): [
        *['f"{d["a"]}"', "rf'{x:{'>'}9}'", 'f"{\n x}"', """f'{"\\n".join(x)}'"""],
        *["type Path = list", "def first[T](x: T): pass", "class Box[T]: pass"],
    ],
    (3, 14): ['t"{x}"', "try: pass\nexcept KeyError, IndexError: pass"],
    OLDEST_PYTHON: [
        *["""f"{d['a']}\\n{x:\\t>5}" + f"{{" + "}" """, 'print(f"{x")', "type = 3", 'print"a"'],
        *["# f'{d['a']}'", "'itertools.batched'", "try: pass\nexcept KeyError, e: pass"],
    ],
}


@pytest.mark.parametrize(("version", "code"), [(v, code) for v in NEWER for code in NEWER[v]])
def test_newer_syntax_is_told_from_a_mistake(version, code):
    assert needed_by(code) == version


def test_a_course_says_which_libraries_may_be_imported(tmp_path):
    for name in ("exercises", "student_template"):
        shutil.copytree(COURSE.root / name, tmp_path / name)
    settings = tmp_path / "exercises" / "course.json"
    settings.write_text(json.dumps(json.loads(settings.read_bytes()) | {"packages": ["networkx"]}))
    course = Course(tmp_path)
    with Grader(course, course.select(exercises=["ucs"]), allow_unconfined=True) as grader:
        listed, unlisted = (
            grader.grade_cells([UCS, f"import {name}", calling(f"{name}.__name__")], "hw.ipynb")
            for name in ("networkx", "numpy")
        )
    assert (listed.score, listed.flags) == (listed.max_score, [])
    assert unlisted.lacking == ["numpy"]


def test_a_library_brings_what_it_needs_but_never_the_grader():
    assert {"matplotlib", "numpy", "PIL", "dateutil"} <= offered(["Matplotlib"]).keys()
    assert "PIL" in offered(["PIL"]).keys() & offered(["pillow"]).keys()
    assert offered(["grader", "search-grader", "reference", "exercises", "absent"]) == offered([])


def test_a_librarys_stray_folders_never_lead_to_the_courses(tmp_path, monkeypatch):
    (info := tmp_path / "sloppy-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: sloppy\nVersion: 1\n")
    (info / "RECORD").write_text("sloppy.py,,\nreference/a.py,,\ndocs/a.md,,\ngrader/a.py,,\n")
    (tmp_path / "sloppy.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert offered(["sloppy"]).keys() - offered([]).keys() == {"sloppy"}


def test_no_note_repeats_a_name_that_only_a_hidden_check_lacked():
    public, hidden = (
        CheckResult("c", "C", "failed", 0, 1, hidden=hide, error=Error("NameError", text))
        for hide, text in [(False, "name 'a' is not defined"), (True, "name 'b' is not defined")]
    )
    assert undefined_names([ExerciseResult("e", "E", "failed", 0, 2, [], [public, hidden])]) == {
        "a"
    }


DEMOS = [
    *["import absent", "data = absent.load()", "data.plot()", "name = input()", "%ls", "!ls"],
    *["print(ucs(None))", "print 'old'", "open('absent.csv')", "print(“a”)", "exit()"],
]


@pytest.mark.parametrize("answer", [UCS, WRONG])
def test_demos_earn_no_note(grade, answer):
    result = grade(*DEMOS, answer, calling("pass"), *DEMOS)
    assert result.notes == []
    assert result.exercises == grade(*[""] * len(DEMOS), answer, calling("pass")).exercises


def test_a_cause_is_told_once_and_its_effects_are_not(grade):
    cells = ["rows = open('absent.csv')", "first = next(rows)", "size = len(first)"]
    (note,) = grade(*cells, UCS, calling("size")).notes
    assert "(cell 1, line 1), because it raised FileNotFoundError" in note


@pytest.mark.parametrize(("removal", "name"), [("del search", "search"), ("%reset -f", "ucs")])
def test_a_name_that_is_deleted_is_pointed_out(grade, removal, name):
    result = grade(UCS, calling("pass"), removal)
    assert result.score == 0
    assert f"it has deleted {name} (cell 3, line 1)" in result.notes[0]


@pytest.mark.parametrize(
    "later",
    [
        ["ucs = [ucs]"],
        ["raise SystemExit", WRONG],
        [f"undefined()\n{WRONG}"],
        [f"assert False, 'old'\n{WRONG}"],
        ["spoil()", "def spoil():\n    global search\n    search = lambda problem: []"],
    ],
)
def test_an_answer_that_was_right_as_its_author_ran_it_gets_full_marks(grade, later):
    result = grade(UCS, calling("pass"), *later)
    assert result.score == result.max_score


def test_cells_below_an_exit_still_run(grade):
    result = grade(WRONG, calling("pass"), "raise SystemExit", UCS)
    assert result.score == result.max_score
