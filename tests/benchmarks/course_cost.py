"""What `heuristic-search` costs in a warm grader: python -m tests.benchmarks.course_cost"""

import statistics
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

import psutil

from grader import grading
from grader.authoring.samples import notebook
from grader.course.solutions import solutions_of
from grader.report import disclose, write
from grader.sandbox import Session
from tests.support.course import COURSE, source

RIGHT_SUBMISSIONS = 50
THEIRS, CHECKS = "the student's functions", "the checks: building cases, replaying, reading answers"
SANDBOX = "the sandbox: forks, confinement, loading, encoding"


def sandbox_cpu():
    """A process that is reaped meanwhile would be counted twice or never, so this looks again."""
    while True:
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process().children(recursive=True)
            seconds = sum(sum(each.cpu_times()[:4]) for each in children)
            is_ending = any(each.status() == psutil.STATUS_ZOMBIE for each in children)
            if not is_ending and children == psutil.Process().children(recursive=True):
                return seconds
        time.sleep(0.005)


@contextmanager
def counted(spent, label):
    before = time.process_time()
    try:
        yield
    finally:
        spent[label] += time.process_time() - before


def grade(grader, folder, student, **wrong):
    """CPU seconds, by where they went."""
    # The wrong answer goes last, or a right one's helper of the same name would mend it.
    right = {each.id: "solution" for each in grader.assignment.exercises if each.id not in wrong}
    file = Path(folder, "homework.ipynb")
    file.write_bytes(notebook(student, [source(*p, student) for p in (right | wrong).items()]))
    spent = Counter()
    with ExitStack() as patches:
        for owner, name, label in (
            (grading, "read_submission", "reading the notebook"),
            (Session, "call", "calls to the sandbox, on the grader's side"),
        ):
            timed = counted(spent, label)(getattr(owner, name))
            patches.enter_context(patch.object(owner, name, timed))
        sandbox, theirs, own = sandbox_cpu(), grader.student_cpu_seconds, time.process_time()
        result = grader.grade(file, student)
        with counted(spent, "the report"):
            write(disclose(result, "full"), folder)
        spent[CHECKS] = time.process_time() - own - spent.total()
    spent[THEIRS] = grader.student_cpu_seconds - theirs
    spent[SANDBOX] = sandbox_cpu() - sandbox - spent[THEIRS]
    assert (result.score == result.max_score) == (not wrong)
    return spent


def main():
    assignment = COURSE.assignment("heuristic-search")
    with grading.Grader(COURSE, assignment) as grader, tempfile.TemporaryDirectory() as folder:
        grade(grader, folder, "warm-up")
        spent = Counter()
        for number in range(RIGHT_SUBMISSIONS):
            spent.update(grade(grader, folder, f"sample-{number}"))
        right = spent.total() / RIGHT_SUBMISSIONS
        wrong = {
            f"{exercise.id}/{each.name}": cost.total() / right
            for exercise in assignment.exercises
            for each in solutions_of(COURSE, exercise)
            if each.mistake
            for cost in [grade(grader, folder, "sample", **{exercise.id: each.name})]
        }
    print(
        f"Right answers: {right * 1000:.0f} ms of CPU, "
        f"{spent.total() / spent[THEIRS]:.1f}× that in {THEIRS}"
    )
    for label, seconds in spent.most_common():
        print(f"{seconds / RIGHT_SUBMISSIONS * 1000:6.0f} ms  {label}")
    worst = max(wrong, key=wrong.get)
    print(
        f"A wrong submission against a right one, over {len(wrong)}: median "
        f"{statistics.median(wrong.values()):.2f}×, mean {statistics.mean(wrong.values()):.2f}×; "
        f"worst {wrong[worst]:.1f}× ({worst})"
    )


if __name__ == "__main__":
    main()
