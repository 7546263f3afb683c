"""Make up a class from a course's right and wrong solutions, as Canvas would hand it over."""

from __future__ import annotations

import csv
import random
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.samples import notebook
from grader.course import Assignment, Course, Exercise
from grader.course.editions import stamp_of
from grader.course.solutions import solutions_of, source_of
from grader.course.starters import starter
from grader.zips import zipped

# By a sample's number. The others hand in one readable notebook, on time.
LATE, CUT_SHORT, WRONG_FORMAT, ABSENT = 3, 7, 14, (11, 23)


@dataclass(frozen=True)
class SampleClass:
    """`roster` is a gradebook export, so it is also a template for `grader export`."""

    download: Path
    roster: Path


def build_sample_class(
    course: Course, assignment: Assignment, folder: Path, size: int = 30
) -> SampleClass:
    """The same class every time."""
    folder.mkdir(parents=True, exist_ok=True)
    sample = SampleClass(folder / "submissions.zip", folder / "canvas-gradebook.csv")
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", f"{assignment.title} (9071)"],
        ["    Points Possible", "", "", "", "", "20.00"],
    ]
    files = {}
    for number in range(1, size + 1):
        student_id, user = f"sample-{number:03}", 4000 + number
        rows.append([f"Sample {number:03}", str(user), student_id, student_id, "A", ""])
        if number in ABSENT:
            continue
        name, content = "homework.ipynb", sample_notebook(course, assignment, student_id)
        if number == CUT_SHORT:
            content = content[:60]
        elif number == WRONG_FORMAT:
            name, content = "homework.pdf", b"%PDF-1.7\n"
        owner = f"sample{number:03}{'_LATE' * (number == LATE)}_{user}"
        files[f"{owner}_{88000 + number}_{name}"] = content
    sample.download.write_bytes(zipped(files))
    with sample.roster.open("w", encoding="utf-8-sig", newline="") as roster:
        csv.writer(roster).writerows(rows)
    return sample


def sample_notebook(course: Course, assignment: Assignment, student_id: str) -> bytes:
    rng = random.Random(student_id)
    skill = rng.triangular(0.1, 1.0, 0.9)
    sources = [_answer(course, each, student_id, skill, rng) for each in assignment.exercises]
    return notebook(student_id, sources, stamp_of(assignment))


def _answer(
    course: Course, exercise: Exercise, student_id: str, skill: float, rng: random.Random
) -> str:
    solutions = solutions_of(course, exercise)
    wrong = [each for each in solutions if each.mistake]
    luck = rng.random()
    if not solutions or luck > skill + 0.45:
        return starter(exercise.spec)
    chosen = solutions[0]
    if luck > skill and wrong:
        # As in a real class, a few mistakes are far commoner than the rest.
        random.Random(exercise.id).shuffle(wrong)
        [chosen] = rng.choices(wrong, [0.5**rank for rank in range(len(wrong))])
    return source_of(course, exercise, chosen.path, student_id)
