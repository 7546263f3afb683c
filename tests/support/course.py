import hashlib
import runpy
from functools import cache
from types import SimpleNamespace

from grader.authoring.samples import identity
from grader.course import Course
from grader.course.editions import stamp_of
from grader.course.solutions import solutions_of, source_of
from grader.grading import Grader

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


@cache
def reference(exercise_id):
    """The names that the exercise's reference solution defines."""
    return SimpleNamespace(**runpy.run_path(COURSE.reference_dir / exercise_id / "solution.py"))


def source(exercise_id, name="solution", student="sample-001"):
    """A right or wrong solution, by its file's stem, as a module that stands alone."""
    exercise = COURSE.exercise(exercise_id)
    (path,) = [each.path for each in solutions_of(COURSE, exercise) if each.name == name]
    return source_of(COURSE, exercise, path, student)


def stamp(*parts):
    """A well-formed stamp, of any pools."""
    return "; ".join([*parts, hashlib.sha256(";".join(parts).encode()).hexdigest()[:4]])


def grader_for(*exercise_ids, seeks_slips=False):
    chosen = COURSE.select(exercises=exercise_ids)
    return Grader(COURSE, chosen, allow_unconfined=True, seeks_slips=seeks_slips)


def graded(exercise_id, name="solution", lang="en", student="sample-001"):
    with grader_for(exercise_id) as grader:
        cells = [identity(student, stamp_of(grader.assignment)), source(exercise_id, name, student)]
        return grader.grade_cells(cells, "homework.ipynb", student, lang)
