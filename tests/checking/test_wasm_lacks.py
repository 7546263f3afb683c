"""What WebAssembly lacks holds a grade, and never docks it. The benchmark has more such answers."""

import sys

import pytest

from grader.checking.wasm_lacks import lack_in, silent_lack_in
from grader.classroom.hold_reasons import _about_packages, _about_python
from grader.course import Course
from grader.grading import Grader
from grader.report.grade import overall_grade
from grader.sandbox import Fault, layers
from grader.workers.summary import summarise
from tests.support.beyond_wasm import DOCKED, FULL_MARKS, HELD, NP, WRONG, total, write_course
from tests.support.needs import need


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    """As on Windows, with --allow-unconfined. Only a test that asks for it gets to use that."""
    course = Course(write_course(tmp_path_factory.mktemp("course")))
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(layers.CHOICE, raising=False)
        patch.setattr(layers, "available", tuple)
        need(layers.has_wasm(), "Wasmtime is not installed.")
        with Grader(course, course.select(exercises=["total"]), True, seeks_slips=False) as grader:
            yield grader


@pytest.fixture
def grade(grader, monkeypatch):
    monkeypatch.setattr(grader.sandbox, "may_run_natively", False)
    return lambda cells, lang="en": grader.grade_cells(cells, "hw.ipynb", "s1", lang)


@pytest.mark.parametrize(
    "name",
    [
        *["star", "rebound name", "constant", "table left empty", "filled by a call"],
        *["swallowed further out", "fallback of None", "through a helper", "helper swallows"],
        *["figure is used", "thread swallowed", "ctypes", "bz2", "long range"],
        *["helper's table left empty", "filled through a helper", "masked by finally"],
        *["masked by a context", "swallowed by a wrapper", "in an assert", "before a raise"],
        *["computes which axes", "computes through NumPy as it plots"],
    ],
)
def test_a_right_answer_that_cannot_run_there_is_held(grade, name):
    what, *cells = HELD[name]
    result = grade(cells)
    assert (result.isolation, result.doubts) == ("wasm", ["missing_package"])
    assert result.lacking == result.wasm_lacks == [what]
    assert overall_grade(result).score is None


@pytest.mark.parametrize(
    "name",
    [
        *["plots below", "plots inside", "plots as it computes", "helper that also plots"],
        *["event loop", "alarm as a guard", "resource"],
        *["plots what a helper computes", "plots a map", "plots in brackets"],
    ],
)
def test_a_right_answer_that_can_do_without_gets_full_marks(grade, name):
    result = grade(FULL_MARKS[name])
    assert (result.isolation, result.score, result.flags, result.notes) == ("wasm", 1, [], [])


@pytest.mark.parametrize(
    "name",
    [
        *["plots below", "plots its data", "misspelt name", "unrelated try"],
        *["imports tried together", "helper that swallows elsewhere", "faked import", "fork"],
    ],
)
def test_a_wrong_answer_is_not_held_for_what_cost_it_nothing(grade, name):
    result = grade(DOCKED[name])
    assert (result.score, result.flags) == (0, [])


@pytest.mark.parametrize(
    ("text", "lack", "until"),
    [
        ("No module named 'imp'", "imp", (3, 12)),
        ("module 'ast' has no attribute 'Num'", "ast.Num", (3, 14)),
        ("Population must be a sequence.", "random.sample of a set", (3, 11)),
        ("module 'ast' has no attribute 'Nun'", "", (3, 0)),
        ("No module named 'concurrent.future'", "", (3, 0)),
    ],
)
def test_only_what_the_graders_own_python_has_is_a_lack(text, lack, until):
    expected = lack if sys.version_info < until else ""
    assert lack_in(Fault("exception", "Exception", text), ()) == expected


@pytest.mark.parametrize(
    ("source", "is_held"),
    [
        ("def key(s): return hash(s)", True),
        ("seen = {hash(s) for s in states}", True),
        ("seen.append(s.__hash__())", True),
        ("seen = set(map(hash, states))", True),
        ("class A:\n def __hash__(a): return 1\n def __eq__(a, b): return hash(a) > 1", True),
        ("class A:\n def __hash__(a): return hash(a.cells)", False),
        ("def f(s):\n hash = {}\n return hash[s], 'hash(s)'", False),
    ],
)
def test_a_hash_outside_its_method_may_collide(source, is_held):
    assert bool(silent_lack_in(source, False)) == is_held


def test_a_reference_that_cannot_run_there_is_known_only_to_staff(grader, tmp_path, monkeypatch):
    monkeypatch.setattr(layers, "available", tuple)
    checks = write_course(tmp_path) / "exercises/total/checks.py"
    checks.write_text(checks.read_text().replace('.call("total", ', '["total"]('))
    (tmp_path / "reference/total").mkdir(parents=True)
    solution = total("import numpy", "return int(numpy.sum(xs))")
    (tmp_path / "reference/total/solution.py").write_text(solution)
    course = Course(tmp_path)
    with Grader(course, course.select(exercises=["total"]), True, seeks_slips=False) as own:
        unconfined = own.grade_cells([WRONG], "hw.ipynb")
        own.sandbox.may_run_natively = False
        held = own.grade_cells([WRONG], "hw.ipynb")
    assert (unconfined.isolation, unconfined.flags, unconfined.staff_notes) == ("none", [], [])
    assert (held.doubts, "numpy" in held.staff_notes.pop()) == (["missing_package"], True)
    assert "numpy" not in repr(held)
    assert "solution.py" not in repr(held)
    assert "One of the checks cannot run" in held.notes[1]


def test_the_student_has_nothing_to_change_and_staff_are_told_what_to_do(grade):
    result = grade(HELD["thread"][1:], "fr")
    assert "Vous n’avez rien à modifier" in overall_grade(result).held[0]
    assert "des fils d’exécution (threads) (cellule 2, ligne 4)" in result.notes[1]
    assert (len(result.notes), result.exercises[0].diagnoses) == (2, [])
    reason = _about_packages(summarise(result), "0/1")
    assert all(word in reason for word in ("lacks threads", "WSL", "--allow-unconfined"))
    assert "course.json" not in reason


def test_a_library_that_the_course_does_not_allow_is_told_apart(grade):
    result = grade([NP, "import absent", "A = absent.A", "B = np.B", total("return A + B")])
    assert (sorted(result.lacking), result.wasm_lacks) == (["absent", "numpy"], ["numpy"])
    assert "do without it" in result.notes[0]


def test_a_long_chain_of_failures_is_traced_at_once(grade):
    steps = [f"rows = rows[{n}:]" for n in range(40)]
    result = grade(["rows = open('absent.csv')", *steps, total("return rows")])
    assert (result.score, result.flags) == (0, [])


def test_with_leave_only_what_would_be_held_runs_unconfined(grader):
    needy, plotting = (
        grader.grade_cells(cells, "hw.ipynb")
        for cells in (HELD["thread"][1:], FULL_MARKS["plots inside"])
    )
    assert (needy.isolation, needy.score, needy.flags) == ("none", 1, [])
    assert (plotting.isolation, plotting.score) == ("wasm", 1)


def test_newer_syntax_with_numpy_is_held_for_its_version(grader):
    result = grader.grade_cells([NP, total('return int(np.sum(xs)) + len(t"".values)')], "hw.ipynb")
    if sys.version_info >= (3, 14):
        assert (result.isolation, result.score) == ("none", 1)
    else:
        assert (result.isolation, result.doubts) == ("wasm", ["newer_python"])
        assert "`wasm` extra" in _about_python(summarise(result), "0/1")
