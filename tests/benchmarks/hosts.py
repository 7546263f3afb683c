"""WebAssembly against Linux's own confinement: python -m tests.benchmarks.hosts [EXERCISE...]

Grades every reference solution on both, with the search for slips, and lists what differs.
"""

import os
import sys
from collections import Counter

from grader.authoring.samples import identity
from grader.course.editions import stamp_of
from grader.course.solutions import solutions_of, source_of
from grader.grading import Grader
from tests.support.course import COURSE

STUDENT = "sample-001"


def grader_on(level, assignment):
    os.environ["GRADER_SANDBOX"] = level
    return Grader(COURSE, assignment)


def outline(result):
    (exercise,) = result.exercises or [None]
    if not exercise:
        return {"score": (result.status, result.staff_notes)}
    return {
        "score": (result.score, result.flags, result.staff_notes),
        "checks": [check.status for check in exercise.checks],
        "mistake": exercise.mistakes[:1],
        "line": [(each.line, each.verified) for each in exercise.suspects[:1]],
    }


def outlines(exercise, level):
    with grader_on(level, COURSE.select(exercises=[exercise.id])) as grader:
        assert (grader.sandbox.isolation == "wasm") == bool(level)
        first = identity(STUDENT, stamp_of(grader.assignment))
        for solution in solutions_of(COURSE, exercise):
            cells = [first, source_of(COURSE, exercise, solution.path, STUDENT)]
            yield solution, outline(grader.grade_cells(cells, "homework.ipynb", STUDENT))


def compare(exercises):
    total, same = Counter(), Counter()
    for exercise in exercises:
        natively = list(outlines(exercise, ""))
        for (solution, native), (_, wasm) in zip(natively, outlines(exercise, "wasm")):
            total["wrong" if solution.mistake else "right"] += 1
            for part, expected in native.items():
                same[part] += wasm.get(part) == expected
                if wasm.get(part) != expected:
                    print(f"{exercise.id}/{solution.name}, {part}: {expected}, {wasm.get(part)}")
        print(f"{exercise.id}: {len(natively)} solutions", flush=True)
    print(f"Of {dict(total)}, these are the same: {dict(same)}")


if __name__ == "__main__":
    compare(map(COURSE.exercise, sys.argv[1:] or COURSE.exercise_ids))
