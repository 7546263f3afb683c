"""Runs an exercise's reference solution as if a student had handed it in."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from grader.checking.budget import Budget
from grader.checking.running import running
from grader.checking.student import Student
from grader.course import Course, Exercise
from grader.course.solutions import source_of
from grader.course.starters import wanted
from grader.sandbox import Limits, Sandbox
from grader.submission import read_cells


@contextmanager
def reference_student(
    course: Course,
    exercise: Exercise,
    sandbox: Sandbox,
    student_id: str,
    python: tuple[int, int] | None = None,
) -> Iterator[Student]:
    """It has a process of its own, which no student's code ever runs in.

    `python` is the least version that it is to run on.
    """
    spec, path = exercise.spec, course.right_solutions(exercise)[0]
    names = [wanted(answer) for answer in spec.answers]
    solution = read_cells([source_of(course, exercise, path, student_id)], names, path.name)
    if python:
        solution = replace(solution, program=replace(solution.program, python=python))
    limits = Limits(max(spec.limits.seconds, Limits().seconds), spec.limits.memory_mb)
    with running(sandbox, solution, names, limits, Budget([spec])) as (ran, session):
        yield Student(student_id, spec, ran, session)
