import hashlib
import os
import runpy
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

from grader.authoring.samples import identity
from grader.course import Course
from grader.course.editions import stamp_of
from grader.course.solutions import solutions_of, source_of
from grader.grading import Grader
from grader.sandbox import Session

COURSE = Course()
# Each path search, with the functions that it asks for.
SEARCHES = {
    "bfs": ["bfs"],
    "ucs": ["ucs"],
    "dfs": ["dfs"],
    "greedy": ["greedy"],
    "astar": ["astar"],
    "weighted_astar": ["weighted_astar"],
    "ara_star": ["ara_star"],
    "ida_star": ["ida_star"],
    "iterative_deepening": ["depth_limited", "iterative_deepening"],
    "bidirectional": ["bidirectional"],
    "beam": ["beam_search"],
    "rbfs": ["rbfs"],
    "sma_star": ["sma_star"],
}

_exercise = cache(COURSE.exercise)
_shared, _open = {}, ExitStack()


@cache
def reference(exercise_id):
    """The names that the exercise's reference solution defines."""
    return SimpleNamespace(**runpy.run_path(COURSE.reference_dir / exercise_id / "solution.py"))


def source(exercise_id, name="solution", student="sample-001"):
    """A right or wrong solution, by its file's stem, as a module that stands alone."""
    if _exercise(exercise_id).spec.personal:  # it also depends on the edition in force
        return _source.__wrapped__(exercise_id, name, student)
    return _source(exercise_id, name, student)


@cache
def _source(exercise_id, name, student):
    exercise = _exercise(exercise_id)
    (path,) = [each.path for each in solutions_of(COURSE, exercise) if each.name == name]
    return source_of(COURSE, exercise, path, student)


def stamp(*parts):
    """A well-formed stamp, of any pools."""
    return "; ".join([*parts, hashlib.sha256(";".join(parts).encode()).hexdigest()[:4]])


def grader_for(*exercise_ids, seeks_slips=False):
    chosen = COURSE.select(exercises=exercise_ids)
    return Grader(COURSE, chosen, allow_unconfined=True, seeks_slips=seeks_slips)


def shared_grader(*exercise_ids):
    """An open grader that the tests of one folder share, since opening outlasts most gradings."""
    key = exercise_ids, os.getenv("GRADER_SANDBOX"), os.getenv("GRADER_SANDBOX_WITHOUT")
    if key not in _shared:
        _shared[key] = _open.enter_context(grader_for(*exercise_ids))
    return _shared[key]


def close_shared_graders():
    _shared.clear()
    _open.close()


def cut_hangs_short(monkeypatch, name, seconds=0.2):
    """Ends a call of `name` after `seconds`, and tells the grader that it took its whole limit."""
    call = Session.call

    def hurried(session, request, limits):
        if name not in request.names or limits.seconds <= seconds:
            return call(session, request, limits)
        reply = call(session, request, replace(limits, seconds=seconds))
        return replace(reply, seconds=limits.seconds) if reply.seconds >= seconds else reply

    monkeypatch.setattr(Session, "call", hurried)


def graded(exercise_id, name="solution", lang="en", student="sample-001"):
    grader = shared_grader(exercise_id)
    cells = [identity(student, stamp_of(grader.assignment)), source(exercise_id, name, student)]
    return grader.grade_cells(cells, "homework.ipynb", student, lang)
