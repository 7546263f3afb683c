"""Classes to compare. Their results are stored as given, since grading them is not the point."""

import csv
import json

from grader.classroom.gradebook import Outline, Student, Upload
from grader.classroom.run import CLASS, Settings, open_run
from grader.result import CheckResult, ExerciseResult, Result
from grader.workers import Job, Outcome
from tests.support.classroom import invoke

ESSAY = (
    "Imagine a queue at the bakery where the tallest customer keeps swapping with whoever stands "
    "behind, so that after one sweep the giant is stuck against the door. Nobody ever disturbs "
    "the giant again, and the next sweep does the same for the second tallest, until only one "
    "small customer remains, who has nowhere else to be."
)
EDITED = (
    ESSAY.replace("Imagine", "Picture")
    .replace("bakery", "shop")
    .replace("stuck against", "at")
    .replace("Nobody ever", "NO ONE")
    .replace("remains,", "is left;")
    .replace("swapping", "swápping")
)
ODD_CODE = """\
def {name}(values):
    # walk from both ends, like a zipper
    {low}, {high}, tally = 0, len(values) - 1, {{}}
    champion = None
    while {low} <= {high}:
        for spot in sorted({{{low}, {high}}}, reverse=True):
            tally[spot % 7] = tally.get(spot % 7, 0) + 1
            if champion is None or not values[spot] < champion:
                champion = values[spot]
        {low}, {high} = {low} + 1, {high} - 1
    assert sum(tally.values()) == len(values), "lost one on the way"
    spread = [count * 3 - 1 for key, count in tally.items() if key != 5]
    try:
        balance = max(spread) / min(spread)
    except (ValueError, ZeroDivisionError):
        balance = 42.5
    return champion if balance > -17 else None


def {name}_in_words(values, width=31):
    # a picture for my own eyes
    rows = ["~" * width]
    for {low}, {high} in enumerate(values[::-2], 9):
        if {high} is None or {low} % 11 == 4:
            continue
        bar = ("#" * int(abs({high}) ** 0.5)).ljust(width - 6, ".")
        rows.insert(len(rows) // 2, "%02d >> %s" % ({low}, bar))
        while len(rows) > width + 13:
            del rows[1:3]
    return "|".join(row.rstrip(".") for row in rows if row[0] != "0")
"""


def odd_code(name="is_sorted", low="low", high="high"):
    return ODD_CODE.format(name=name, low=low, high=high)


def notebook(*cells):
    """A cell is code, or a one-item list of Markdown."""
    entries = [
        {"cell_type": "markdown", "source": each}
        if isinstance(each, list)
        else {"cell_type": "code", "source": each}
        for each in cells
    ]
    return json.dumps({"nbformat": 4, "cells": entries}).encode()


def failing(exercise, *checks, **more):
    results = [CheckResult(name, name, "failed", 0, 1) for name in checks]
    return ExerciseResult(exercise, exercise, "failed", 0, 3, checks=results, **more)


def passing(exercise):
    return ExerciseResult(exercise, exercise, "passed", 3, 3)


def stored_run(folder, course, exercises, files, results=None, declared=None, students=()):
    """`files`, `results` and `declared` go by student id. `students` may say more about some."""
    outline = Outline.of(course.select(exercises=exercises))
    known = {key: Student(key, student_id=key) for key in files} | {s.key: s for s in students}
    with open_run(folder, create=True) as run, run.gradebook.transaction():
        book = run.gradebook.open_class(CLASS, outline)
        book.students.enrol(known.values())
        book.attempts.add_all([_upload(key, content) for key, content in files.items()])
        finished = []
        for attempt in book.attempts.all():
            key = attempt.student
            result = Result(status="graded", score=0, max_score=3, isolation="", student=key)
            result.exercises = (results or {}).get(key, [])
            result.declared_student = (declared or {}).get(key, key)
            finished.append((Job(file="", content=b"", attempt=attempt.id), Outcome.of(result)))
        book.results.record(finished)
        book.settings.remember("run", Settings(str(course.root), finished=True))
    return folder


def _upload(student, content):
    data = content.encode() if isinstance(content, str) else content
    suffix = {b"{": "ipynb", b"P": "zip"}.get(data[:1], "py")
    return Upload(student, f"homework.{suffix}", data)


def similar(run, *options):
    """Runs the command, and returns the rows of pairs.csv by their two students."""
    invoke("similar", run, *options)
    with (run / "similarity/pairs.csv").open(encoding="utf-8", newline="") as file:
        return {(row["student_a"], row["student_b"]): row for row in csv.DictReader(file)}


def standing_out(rows):
    return [pair for pair, row in rows.items() if row["stands_out"] == "yes"]
