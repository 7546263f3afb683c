"""A course of one cheap exercise, and classes that take it."""

import csv
import io
import json
import re
import shutil
import zipfile
from concurrent.futures import Future
from contextlib import closing
from functools import cache, partial
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from grader.authoring.scaffolding import scaffold
from grader.classroom.batch import Task, grade_class
from grader.classroom.outputs import write_files
from grader.classroom.roster import read_roster
from grader.classroom.run import open_run
from grader.cli import main
from grader.course import Course
from grader.grading import Grader
from grader.lms.downloads import open_download
from grader.lms.time_sheets import times_in_worksheet
from grader.workers.runner import Runner

# By the score that each earns, out of 3.
SOURCES = {
    3: "def biggest(values):\n    return max(values, default=None)\n",
    2: "def biggest(values):\n    return max([0, *values]) if values else None\n",
    1: "def biggest(values):\n    return max([0, *values])\n",
    0: "def biggest(values):\n    return 'none'\n",
}
HANGS_ON_ONE_CHECK = (
    "def biggest(values):\n    while not values:\n        pass\n    return max(values)\n"
)


def tiny_course(root, written=True):
    """`biggest` is worth 3 points, and its written answer `why` another 2 + 1."""
    scaffold(root, "biggest")
    path = root / "exercises/biggest/spec.json"
    spec = json.loads(path.read_bytes())
    rubric = [{"text": {"en": "Linear."}, "points": 2}, {"text": {"en": "Why."}, "points": 1}]
    why = {"name": "why", "kind": "written", "summary": {"en": "How fast?"}, "rubric": rubric}
    spec |= {"answers": spec["answers"] + [why] * written, "limits": {"seconds": 0.5}}
    path.write_text(json.dumps(spec))
    return Course(root)


def cap_starting_from_zero(course, share):
    """Make that mistake count as another algorithm, which keeps this share."""
    (judge,) = course.exercises_dir.glob("*/judge.py")
    last = 'seen any?"),\n'
    judge.write_text(judge.read_text().replace(last, f"{last}    other_algorithm=True,\n"))
    path = course.exercises_dir / "assignments/homework.json"
    shares = {"other_algorithm": share}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"shares": shares}))


def kill_every_process(course, exercise):
    """Make a check end the process that grades. Returns a function that counts how often it did."""
    checks, marks = course.exercises_dir / exercise / "hidden_checks.py", course.root / "tries"
    ending = f"    open({str(marks)!r}, 'ab', 0).write(b'x')\n    __import__('os')._exit(9)\n"
    checks.write_text(checks.read_text() + ending)
    return lambda: len(marks.read_bytes())


@cache
def _blank_run():
    """To copy, since migrating a new gradebook takes longer than grading a small class."""
    folder = TemporaryDirectory()
    with open_run(Path(folder.name, "run"), create=True):
        return folder


class InProcess:
    """Real grading without the wait for workers. A file seen before is not graded again."""

    capacity = 1

    def __init__(self, course, exercises=()):
        self.course = course
        self._assignment = course.select(exercises=exercises)
        self._runner = Runner(course, allow_unconfined=True)
        self._outcomes = {}

    def submit(self, job):
        key = (job.file, job.content, job.lang, job.disclosure, job.student, job.aliases)
        if key not in self._outcomes:
            # Where a slip changes no score, the search for it would only slow these tests.
            seeks_slips = any(each.shares.slip for each in self._assignment.exercises)
            with patch("grader.workers.runner.Grader", partial(Grader, seeks_slips=seeks_slips)):
                self._outcomes[key] = self._runner.run(job)
        future = Future()
        future.set_result(self._outcomes[key])
        return future

    def close(self):
        self._runner.close()

    def batch(self, download, out, roster=None, **options):
        """What `grader batch` does. Returns how many attempts it graded."""
        people = read_roster(roster) if roster else None
        times = times_in_worksheet(roster) if roster else []
        if not out.exists():
            shutil.copytree(Path(_blank_run().name, "run"), out)
        with open_download(download) as found, open_run(out, create=True) as run:
            task = Task(self.course, self._assignment, found, people, times=times, **options)
            graded = grade_class(run, task, self)
            write_files(run)
        return graded


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    with closing(InProcess(tiny_course(folder / "course"))) as opened:
        yield opened


def invoke(*arguments, fails=False):
    """Run a command in this process, and return what it printed."""
    done = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    assert (done.exit_code != 0) == fails, done.output
    return done.output


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def write_text(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def read_rows(path, separator=",", encoding="utf-8-sig"):
    text = io.StringIO(path.read_bytes().decode(encoding), newline="")
    return list(csv.reader(text, delimiter=separator))


def grades_in(run):
    """The rows of grades.csv, by student."""
    titles, *rows = read_rows(run / "grades.csv")
    assert len({row[0] for row in rows}) == len(rows)
    return {row[0]: dict(zip(titles, row)) for row in rows}


def scores_in(run):
    """Each student's score, or their status where they have none."""
    return {key: row["score"] or row["status"] for key, row in grades_in(run).items()}


def report_of(run, student):
    """The words of the student's report.html."""
    return words_of((run / "reports" / student / "report.html").read_text("utf-8"))


def result_of(run, student):
    return json.loads((run / "reports" / student / "result.json").read_bytes())


def words_of(html):
    visible = re.sub(r"<(style|script)>.*?</\1>|<[^>]*>", " ", html, flags=re.DOTALL)
    return " ".join(unescape(visible).split())
