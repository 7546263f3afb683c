"""Grades every answer that uses what WebAssembly lacks, and counts the outcomes.

python -m tests.benchmarks.beyond_wasm
GRADER_SANDBOX=wasm python -m tests.benchmarks.beyond_wasm
"""

import tempfile
from collections import Counter
from pathlib import Path

from grader.course import Course
from grader.grading import Grader
from tests.support.beyond_wasm import DOCKED, FULL_MARKS, HELD, write_course


def outcome(result):
    if result.status != "graded":
        return result.status
    return "held" if result.doubts else "full marks" if result.score else "docked"


def main():
    right = [*(cells for _what, *cells in HELD.values()), *FULL_MARKS.values()]
    with tempfile.TemporaryDirectory() as folder:
        course = Course(write_course(Path(folder)))
        with Grader(course, course.select(exercises=["total"]), seeks_slips=False) as grader:
            for name, answers in (("right", right), ("wrong", DOCKED.values())):
                counts = Counter(outcome(grader.grade_cells(each, "hw.ipynb")) for each in answers)
                print(f"{grader.sandbox.isolation}, {name} answers: {dict(counts)}")


if __name__ == "__main__":
    main()
