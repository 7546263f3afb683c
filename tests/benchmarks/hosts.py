"""WebAssembly against Linux's own confinement: python -m tests.benchmarks.hosts [EXERCISE...]

Gives the CPU that a right `heuristic-search` notebook takes on each. Then grades every reference
solution on both, with the search for slips, and lists what differs.
"""

import statistics
import sys
import time
from collections import Counter

from grader.authoring.samples import STUDENT_ID, sample_notebooks
from grader.course.solutions import solutions_of
from tests.benchmarks.course_cost import sandbox_cpu
from tests.support.course import COURSE
from tests.support.outlines import grader_on, outlines

ROUNDS, NOTEBOOKS = 3, 10


def cpu_of_a_right_notebook(host):
    """With all its processes, once the grader has started."""
    assignment = COURSE.select("heuristic-search")
    content = sample_notebooks(COURSE, assignment, {})["right"]
    with grader_on(host, assignment) as grader:
        grader.grade_bytes("homework.ipynb", content, STUDENT_ID)
        before = time.process_time() + sandbox_cpu()
        for _ in range(NOTEBOOKS):
            result = grader.grade_bytes("homework.ipynb", content, STUDENT_ID)
            assert result.score == result.max_score
        return (time.process_time() + sandbox_cpu() - before) / NOTEBOOKS


def compare_costs():
    rounds = [[*map(cpu_of_a_right_notebook, ("landlock", "wasm"))] for _ in range(ROUNDS)]
    native, wasm = map(statistics.median, zip(*rounds))
    print(f"A right notebook: {native:.2f} s natively, {wasm:.2f} s on wasm, {wasm / native:.1f}x")


def compare_results(exercises):
    total, same = Counter(), Counter()
    for exercise in exercises:
        solutions = solutions_of(COURSE, exercise)
        names = [each.name for each in solutions]
        both = [outlines(host, exercise.id, names) for host in ("landlock", "wasm")]
        for solution, native, wasm in zip(solutions, *both):
            total["wrong" if solution.mistake else "right"] += 1
            for part, expected in native.items():
                same[part] += wasm.get(part) == expected
                if wasm.get(part) != expected:
                    print(f"{exercise.id}/{solution.name}, {part}: {expected}, {wasm.get(part)}")
        print(f"{exercise.id}: {len(names)} solutions", flush=True)
    print(f"Of {dict(total)}, these are the same: {dict(same)}")


if __name__ == "__main__":
    if not sys.argv[1:]:
        compare_costs()
    compare_results(map(COURSE.exercise, sys.argv[1:] or COURSE.exercise_ids))
