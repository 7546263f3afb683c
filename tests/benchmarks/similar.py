"""The time of `grader similar` beside that of `grader batch`, as whole commands.

    python -m tests.benchmarks.similar [SIZE ...] [--refactory PATH/data.zip]

The classes are of whole notebooks for heuristic-search, of modules with one search, and of small
real programs: the right answers to the first question of Refactory (see refactory.py).
"""

import json
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from grader.classroom.gradebook import Student, Upload
from grader.classroom.run import CLASS, open_run
from grader.course.solutions import solutions_of, source_of
from grader.course.starters import starter
from grader.handout import homework
from grader.workers import Job, Outcome
from tests.benchmarks.copies import searches
from tests.benchmarks.copies.disguises import disguised
from tests.benchmarks.measuring import measure, median_of
from tests.benchmarks.refactory import course_for
from tests.support.course import COURSE

ASSIGNMENT = COURSE.assignment("heuristic-search")
GRADER = [sys.executable, "-m", "grader"]
WORDS = " ".join(each.statement for each in ASSIGNMENT.exercises).split()
KINDS = ("notebooks", "modules", "programs")


class Kind(NamedTuple):
    """`content` is given a student's id, and a number that decides their mistakes."""

    suffix: str
    options: list
    content: Callable


def notebooks(wrong):
    blank = homework.notebook(ASSIGNMENT, "handout.zip", "", "", [])
    options = ["--assignment", ASSIGNMENT.name]
    return Kind("ipynb", options, lambda student, kind: notebook(blank, student, kind, wrong))


def modules():
    assignment = COURSE.select("", ["bfs"])
    blank = starter(assignment.exercises[0].spec).rstrip()

    def content(student, _kind):
        given = homework.module(assignment, student, "").decode()
        assert blank in given
        answer = [*assignment.exercises[0].spec.imports, searches.answers(Random(student))[0]]
        return given.replace(blank, "\n".join(answer)).encode()

    return Kind("py", ["--exercise", "bfs"], content)


def programs(data, folder):
    """There are 768, so a larger class is dealt some twice."""
    with zipfile.ZipFile(data) as archive:
        archive.extractall(folder, [each for each in archive.namelist() if "question_1/" in each])
    question = folder / "data/question_1"
    course_for(question, folder / "course", 0)
    right = sorted(question.glob("code/correct/*.py"))

    def content(student, _kind):
        return f"# {student}\n".encode() + right[int(student[1:]) % len(right)].read_bytes()

    return Kind("py", ["--course", folder / "course"], content)


def notebook(blank, student, kind, wrong):
    """The whole handout, filled in. Students of one `kind` make the same mistakes."""
    random, luck = Random(student), Random(kind if wrong else f"luck {student}")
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
            # An imported name that became a helper's parameter must not be renamed.
            names.update(re.findall(r"\w+", " ".join(re.findall(r"(?m)^from .*", source))))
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


def graded(kind, folder, size):
    """The wall and CPU seconds of `grader batch`. It leaves a run that is named by its size."""
    if not (files := folder / f"files-{size}").exists():
        files.mkdir(parents=True)
        for number in range(size):
            student = f"s{number:05}"
            (files / f"{student}.{kind.suffix}").write_bytes(kind.content(student, number))
    shutil.rmtree(folder / str(size), ignore_errors=True)
    cost = measure([[([*GRADER, "batch", files, *kind.options, "--out", size], folder)]])
    return cost.seconds, cost.cpu


def enlarged(kind, sample, folder, size):
    """A run in which the sample's results are stored again, for files of their own."""
    with open_run(sample) as small, open_run(folder, create=True) as run:
        attempts = sorted(small.book.attempts.all(), key=lambda each: each.file)
        results = [small.book.results.find(each.id) for each in attempts]
        book = run.gradebook.open_class(CLASS, small.outline)
        book.settings.remember("run", small.settings)
        for number in range(size):
            student, like = f"s{number:05}", number % len(results)
            results[like].student = results[like].declared_student = student
            with run.gradebook.transaction():
                book.students.enrol([Student(student, student_id=student)])
                upload = Upload(student, results[like].file, kind.content(student, like))
                job = Job(file="", content=b"", attempt=book.attempts.add(upload).id)
                book.results.record([(job, Outcome.of(results[like]))])


def grading_times(kind, folder, sizes, most):
    """Beyond `most` students, they are estimated from that many and from the cost of starting."""
    times = {size: graded(kind, folder, size) for size in {min(each, most) for each in sizes}}
    for size in (each for each in sizes if each > most):
        if 2 not in times:
            times[2] = graded(kind, folder, 2)
        more = (size - 2) / (most - 2)
        times[size] = [few + (many - few) * more for few, many in zip(times[2], times[most])]
        if not (folder / str(size)).exists():
            enlarged(kind, folder / str(most), folder / str(size), size)
    return times


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


@click.command(help=__doc__)
@click.argument("sizes", nargs=-1, type=click.IntRange(3))
@click.option("--kind", "names", type=click.Choice(KINDS), multiple=True, help="Default: all.")
@click.option("--refactory", type=click.Path(exists=True), help="Its data.zip, for the programs.")
@click.option("--graded", "most", default=1000, help="Grade at most so many, and estimate (~).")
@click.option("--wrong", default=0.0, help="The share of wrong answers in the notebooks.")
@click.option("--repeats", default=3, help="Each comparison is the median of so many.")
@click.option("--work", type=click.Path(path_type=Path), help="Keep the files and runs here.")
def main(sizes, names, refactory, most, wrong, repeats, work):
    sizes = sizes or (100, 1000)
    if "programs" in names and not refactory:
        raise click.UsageError("The programs need --refactory.")
    row("Class", "Students", "Grading, s", "Its CPU", "Comparing, s", "Its CPU", "MB", "Share")
    with tempfile.TemporaryDirectory() as temporary:
        work = (work or Path(temporary)).resolve()
        makers = {"notebooks": lambda: notebooks(wrong), "modules": modules}
        makers |= {"programs": lambda: programs(refactory, work / "programs")} if refactory else {}
        for name in names or makers:
            folder = work / (f"{name}-{wrong}" if wrong and name == "notebooks" else name)
            times = grading_times(makers[name](), folder, sizes, most)
            for size in sizes:
                lanes = [[([*GRADER, "similar", size], folder)]]
                cost = median_of([measure(lanes, 1) for _ in range(repeats)])
                grading = (f"{'~' * (size > most)}{each:.1f}" for each in times[size])
                ours = f"{cost.seconds:.1f}", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"
                row(name, size, *grading, *ours, f"{cost.seconds / times[size][0]:.1%}")


if __name__ == "__main__":
    main()
