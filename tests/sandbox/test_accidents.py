"""Accidents from the file to the result."""

import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from grader.authoring.scaffolding import scaffold
from grader.course import Course
from grader.grading import Grader
from grader.sandbox import Limits, Sandbox, Session, can_confine
from tests.sandbox.hosts import running_on
from tests.sandbox.installing import linux_only
from tests.sandbox.programs import AMPLE, call, program
from tests.sandbox.rivals import crowding
from tests.support.course import COURSE, source

# Loops that stand for endless ones end after ten minutes, should the sandbox fail to end them.
SETUP = "import os, sys, time\nend = time.time() + 600"
ACCIDENTS = {
    "endless loop": ("while time.time() < end: pass", "did not finish in time"),
    "loop under a bare except": (
        "while time.time() < end:\n        try: sum(range(1000))\n        except: pass",
        "did not finish in time",
    ),
    "sleep": ("time.sleep(600)", "did not finish in time"),
    "sys.exit": ("sys.exit(0)", "ended the whole program"),
    "os._exit": ("os._exit(0)", "ended the whole program"),
    "input": ("input('Ready?')", "waits for input()"),
    "memory": ("return [bytes(2**26) for _ in range(30)]", "memory"),
    "recursion": ("return astar(problem, h)", "recursed too deeply"),
    "prints": ("while time.time() < end: print('x' * 2**20)", "did not finish in time"),
    "equal to everything": (
        "return type('Yes', (), {'__eq__': lambda *_: True})()",
        "list or tuple",
    ),
    "self-containing list": ("path = []; path.append(path); return path", "contains itself"),
}


@pytest.fixture(scope="module")
def grader():
    chosen = COURSE.select(exercises=["astar", "ucs"])
    with Grader(COURSE, chosen, allow_unconfined=True) as grader:
        yield grader


def hurry_astar(monkeypatch):
    """Gives `astar` a twentieth of its time. Returns a list of the full limits that it meets."""
    unhurried, met = Session.call, []

    def hurried(session, request, limits):
        if "astar" not in request.names:
            return unhurried(session, request, limits)
        met.append(limits.seconds)
        return unhurried(session, request, replace(limits, seconds=limits.seconds / 20))

    monkeypatch.setattr(Session, "call", hurried)
    return met


def grade(grader, body, lang="en"):
    cells = [SETUP, f"def astar(problem, h):\n    {body}", source("ucs")]
    return grader.grade_cells(cells, "homework.ipynb", "sample-001", lang)


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_an_accident_costs_its_exercise_and_is_put_plainly(grader, monkeypatch, accident):
    body, words = ACCIDENTS[accident]
    if "in time" in words:
        hurry_astar(monkeypatch)
    result = grade(grader, body)
    exercises = {exercise.id: exercise for exercise in result.exercises}
    assert (result.status, result.staff_notes) == ("graded", [])
    assert (exercises["astar"].score, exercises["ucs"].status) == (0, "passed")
    assert all(words in check.message for check in exercises["astar"].checks)


@pytest.fixture(scope="module")
def grader_on_wasm(tmp_path_factory):
    """With few checks and low limits, since each time-out there costs a new process."""
    root = tmp_path_factory.mktemp("small") / "course"
    scaffold(root, "biggest")
    spec = root / "exercises" / "biggest" / "spec.json"
    limits = {"limits": {"seconds": 0.05, "memory_mb": 96}}
    spec.write_text(json.dumps(json.loads(spec.read_bytes()) | limits))
    course = Course(root)
    with ExitStack() as stack:
        with running_on("wasm"):
            grader = stack.enter_context(Grader(course, course.select()))
            assert grader.grade_cells(["biggest = max"], "homework.ipynb").isolation == "wasm"
        yield grader


# test_sessions.py has these two there, and they end as the endless loop does.
@pytest.mark.parametrize(
    "accident", [name for name in ACCIDENTS if name not in ("prints", "loop under a bare except")]
)
def test_on_webassembly_an_accident_is_put_in_the_same_words(grader_on_wasm, accident):
    body, words = ACCIDENTS[accident]
    cells = [SETUP, f"def astar(problem, h):\n    {body}", "def biggest(v): return astar(v, 0)"]
    result = grader_on_wasm.grade_cells(cells, "homework.ipynb", "sample-001")
    assert (result.status, result.staff_notes, result.score) == ("graded", [], 0)
    if accident != "equal to everything":  # which each exercise words in its own way
        assert [
            each.message for each in result.exercises[0].checks if words not in each.message
        ] == []


def test_accidents_are_told_in_french(grader):
    english, french = (grade(grader, "input()", lang).exercises[0] for lang in ("en", "fr"))
    assert "input()" in french.checks[0].message != english.checks[0].message


def test_hanging_in_every_check_is_allowed_a_few_time_limits_in_all(grader, monkeypatch):
    met = hurry_astar(monkeypatch)
    grade(grader, "time.sleep(600)")
    assert len(met) >= 10
    assert sum(met) <= 4 * COURSE.exercise("astar").spec.limits.seconds


def test_grading_twice_gives_the_same_result(grader):
    body = "import random; print(object(), random.random()); return list(set('SABCG'))"
    assert grade(grader, body) == grade(grader, body)


@linux_only
def test_waiting_for_a_core_does_not_count_against_the_limit():
    """With a tenth of a core, the work takes several times its limit by the wall clock."""
    work = """
        def work():
            wall, cpu = time.time(), time.process_time()
            while time.process_time() < cpu + 0.15:
                pass
            return time.time() - wall
        """
    with (
        Sandbox(None, can_confine()) as sandbox,
        sandbox.load(program(SETUP, work, "pid = os.getpid"), AMPLE) as session,
        crowding(call(session, "pid").value, rivals=9),
    ):
        reply = call(session, "work", limits=Limits(0.3, 128))
    assert reply.fault is None
    assert reply.value > 0.3 > reply.seconds
