"""What `heuristic-search` costs in a warm grader: python -m tests.benchmarks.course_cost"""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from grader.authoring.samples import notebook
from grader.authoring.solutions import solutions_of
from grader.grading import Grader
from grader.report import disclose, write
from tests.support.course import COURSE, source

RIGHT_SUBMISSIONS = 30


def all_cpu():
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(each.cpu_times()[:4]) for each in children)


def main():
    assignment = COURSE.assignment("heuristic-search")
    with Grader(COURSE, assignment) as grader, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "homework.ipynb")

        def cost(student, **wrong):
            # The wrong answer goes last, or a right one's helper of the same name would mend it.
            right = {each.id: "solution" for each in assignment.exercises if each.id not in wrong}
            picks = (right | wrong).items()
            file.write_bytes(notebook(student, [source(*pick, student) for pick in picks]))
            before, theirs = all_cpu(), grader.student_cpu_seconds
            result = grader.grade(file, student)
            write(disclose(result, "full"), folder)
            assert (result.score == result.max_score) == (not wrong)
            return all_cpu() - before, grader.student_cpu_seconds - theirs

        cost("warm-up")
        costs = [cost(f"sample-{number}") for number in range(RIGHT_SUBMISSIONS)]
        right, theirs = (statistics.mean(column) for column in zip(*costs))
        wrong = {
            f"{exercise.id}/{each.name}": cost("sample", **{exercise.id: each.name})[0] / right
            for exercise in assignment.exercises
            for each in solutions_of(COURSE, exercise)
            if each.mistake
        }
    worst = max(wrong, key=wrong.get)
    print(
        f"Right answers: {right * 1000:.0f} ms of CPU, {theirs * 1000:.0f} ms of it in the "
        f"student's functions: {right / theirs:.1f}×\n"
        f"A wrong submission against a right one, over {len(wrong)}: median "
        f"{statistics.median(wrong.values()):.2f}×, mean {statistics.mean(wrong.values()):.2f}×; "
        f"{sum(each > 3 for each in wrong.values())} above 3×, {worst} at {wrong[worst]:.1f}×"
    )


if __name__ == "__main__":
    main()
