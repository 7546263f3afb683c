"""The cost of `grader similar` beside that of grading: python -m tests.benchmarks.similar

A sample is really graded. The larger classes get its results again, for files of their own.
"""

import json
import sys
import tempfile
from pathlib import Path
from random import Random

import click

from grader.classroom.gradebook import Student, Upload
from grader.classroom.run import CLASS, open_run
from grader.course.solutions import solutions_of, source_of
from grader.course.starters import starter
from grader.handout import homework
from grader.workers import Job, Outcome
from tests.benchmarks.copies import searches
from tests.benchmarks.copies.disguises import disguised
from tests.benchmarks.measuring import measure
from tests.support.course import COURSE

ASSIGNMENT = COURSE.assignment("heuristic-search")
GRADER = [sys.executable, "-m", "grader"]
WORDS = " ".join(each.statement for each in ASSIGNMENT.exercises).split()


def notebook(blank, student, kind, wrong):
    """The whole handout, filled in. Students of one `kind` make the same mistakes."""
    random, luck = Random(student), Random(kind)
    own = dict(zip(searches.EXERCISES, searches.answers(random)))
    answers = {}
    for exercise in ASSIGNMENT.exercises:
        is_wrong = luck.random() < wrong
        options = [
            each for each in solutions_of(COURSE, exercise) if bool(each.mistake) == is_wrong
        ]
        source = source_of(COURSE, exercise, luck.choice(options).path, student)
        names = {answer.name for answer in exercise.spec.answers}
        if exercise.id in own and not is_wrong:
            source = "\n".join([*exercise.spec.imports, own[exercise.id]])
        elif exercise.id != "traces":
            [source] = disguised([source], "rewritten", random, names)
        for answer in exercise.spec.answers:
            if answer.kind == "written":
                source += f"\n{answer.name} = {' '.join(random.choices(WORDS, k=100))!r}"
        answers[starter(exercise.spec).rstrip()] = source
    filled = json.loads(blank.replace(b'STUDENT_ID = \\"\\"', f"STUDENT_ID = '{student}'".encode()))
    for cell in filled["cells"]:
        cell["source"] = answers.pop("".join(cell["source"]), cell["source"])
    assert not answers
    return json.dumps(filled, indent=1).encode()


def enlarged(sample, folder, blank, size, wrong):
    with open_run(sample) as graded, open_run(folder, create=True) as run:
        attempts = sorted(graded.book.attempts.all(), key=lambda each: each.file)
        results = [graded.book.results.find(each.id) for each in attempts]
        book = run.gradebook.open_class(CLASS, graded.outline)
        book.settings.remember("run", graded.settings)
        for number in range(size):
            student, kind = f"s{number:05}", number % len(results)
            results[kind].student = results[kind].declared_student = student
            with run.gradebook.transaction():
                book.students.enrol([Student(student, student_id=student)])
                upload = Upload(student, results[kind].file, notebook(blank, student, kind, wrong))
                job = Job(file="", content=b"", attempt=book.attempts.add(upload).id)
                book.results.record([(job, Outcome.of(results[kind]))])


@click.command()
@click.argument("sizes", nargs=-1, type=int)
@click.option("--sample", default=50, show_default=True)
@click.option("--wrong", default=0.15, show_default=True, help="The share of wrong answers.")
@click.option("--work", type=click.Path(path_type=Path), help="Keep the runs here, to use again.")
def main(sizes, sample, wrong, work):
    with tempfile.TemporaryDirectory() as temporary:
        work = (work or Path(temporary)).resolve()
        blank = homework.notebook(ASSIGNMENT, "handout.zip", "", "", [])
        if not (work / "sample").exists():
            (work / "files").mkdir(parents=True)
            for number in range(sample):
                student = f"s{number:05}"
                (work / f"files/{student}.ipynb").write_bytes(
                    notebook(blank, student, number, wrong)
                )
            batch = [*GRADER, "batch", "files", "--assignment", ASSIGNMENT.name, "--out", "sample"]
            cost = measure([[(batch, work)]])
            print(f"Grading {sample}: {1000 * cost.cpu / sample:.0f} ms of CPU each", flush=True)
        for size in sizes or (100, 1000):
            if not (work / str(size)).exists():
                enlarged(work / "sample", work / str(size), blank, size, wrong)
            cost = measure([[([*GRADER, "similar", size], work)]], 1)
            print(
                f"Comparing {size}: {cost.cpu:.1f} s of CPU, {1000 * cost.cpu / size:.1f} ms each, "
                f"{cost.seconds:.1f} s in all, {cost.megabytes:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
