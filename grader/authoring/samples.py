"""Sample notebooks, put together from a course's own solutions so that they never go stale."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import msgspec

from grader.course import Assignment, Course, Exercise
from grader.course.editions import stamp_of
from grader.course.solutions import source_of
from grader.notebooks import code_cell, notebook_bytes

STUDENT_ID = "sample"
_ACCIDENTS = (
    "while True:\n        pass",
    "import os\n    os._exit(0)",
    "return (1, 2",
)
_LITTER = "%matplotlib inline\n!pip install networkx\nname = input('Your name? ')"


class DemoPlan(msgspec.Struct, frozen=True):
    """reference/demo.json: `mistakes` names a wrong solution for some of the exercises."""

    assignment: str
    mistakes: dict[str, str]


def plan_of(course: Course) -> DemoPlan:
    return msgspec.json.decode((course.reference_dir / "demo.json").read_bytes(), type=DemoPlan)


def sample_notebooks(
    course: Course, assignment: Assignment, mistakes: Mapping[str, str]
) -> dict[str, bytes]:
    exercises = assignment.exercises
    right = [_answer(course, each) for each in exercises]
    wrong = [_answer(course, each, mistakes.get(each.id)) for each in exercises]
    stamp = stamp_of(assignment)
    whole = notebook(STUDENT_ID, right, stamp)
    return {
        "right": whole,
        "partly-wrong": notebook(STUDENT_ID, wrong, stamp),
        "broken": notebook(STUDENT_ID, [_LITTER, *_with_accidents(exercises, right)], stamp),
        "truncated": whole[: len(whole) // 2],
    }


def identity(student_id: str, stamp: str) -> str:
    """The lines that open a handout."""
    return f"STUDENT_ID = {student_id!r}" + (f"\nHANDOUT = {stamp!r}" if stamp else "")


def notebook(student_id: str, sources: Iterable[str], stamp: str = "") -> bytes:
    return notebook_bytes(map(code_cell, (identity(student_id, stamp), *sources)))


def _answer(course: Course, exercise: Exercise, mistake: str | None = None) -> str:
    file = f"wrong/{mistake}.py" if mistake else "solution.py"
    return source_of(course, exercise, course.reference_dir / exercise.id / file, STUDENT_ID)


def _with_accidents(exercises: Iterable[Exercise], sources: Iterable[str]) -> Iterable[str]:
    """The first few exercises that ask for one function alone get an accident in its place."""
    accidents = list(_ACCIDENTS)
    for exercise, source in zip(exercises, sources):
        first, *others = (each for each in exercise.spec.answers if each.kind != "written")
        if accidents and first.kind == "function" and not others:
            yield f"def {first.name}({', '.join(first.parameters)}):\n    {accidents.pop(0)}\n"
        else:
            yield source
