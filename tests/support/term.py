"""Runs whose results are stored rather than graded, for the term sheet."""

from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from grader.classroom.gradebook import Gradebook, Outline, Upload
from grader.classroom.gradebook.records import OutlineExercise
from grader.classroom.policy import Policy
from grader.classroom.run import CLASS, GRADEBOOK, Settings
from grader.workers.records import Job, Outcome
from grader.workers.summary import ExerciseSummary, Summary, Written

DUE = datetime(2020, 3, 4, 23, 59, tzinfo=timezone.utc)
LATE_POLICY = Policy(DUE, percent_per_day=20)


@dataclass
class Work:
    """One attempt, handed in `late` days after `DUE`. A `pending` one has no result."""

    score: float = 0
    late: float = 0
    status: str = "graded"
    flags: tuple = ()
    prose: str = ""
    claim: str = ""

    @property
    def time(self):
        return DUE + timedelta(days=self.late)

    def summary(self, maximum):
        if self.status == "pending":
            return None
        written = [Written("why", self.prose, 0)] if self.prose else []
        exercise = ExerciseSummary("task", self.score, maximum, True, {}, {}, written)
        score = self.score if self.status == "graded" else None
        return Summary(self.status, score, maximum, [exercise], "", self.claim, [*self.flags])


def outline_of(title, maximum):
    return Outline("homework", title, (OutlineExercise("task", "Task", maximum),))


def store_work(book, everyone):
    """`everyone` pairs each student with their attempts."""
    book.students.enrol(student for student, _ in everyone)
    handed_in = {
        (student.key, str(number)): each
        for student, attempts in everyone
        for number, each in enumerate(attempts)
    }
    book.attempts.add_all(
        [Upload(who, "work.py", b"", each.time, key) for (who, key), each in handed_in.items()]
    )
    maximum = book.settings.outline.maximum
    book.results.record(
        (Job(file="", content=b"", attempt=attempt.id), Outcome(summary, b""))
        for attempt in book.attempts.all()
        if (summary := handed_in[attempt.student, attempt.key].summary(maximum))
    )


def store_run(folder, maximum, work, policy=LATE_POLICY, then=None):
    """`then` is called with the class's book."""
    folder.mkdir(exist_ok=True)
    with closing(Gradebook(folder / GRADEBOOK)) as gradebook, gradebook.transaction():
        book = gradebook.open_class(CLASS, outline_of(folder.name, maximum))
        book.settings.remember("policy", policy)
        book.settings.remember("run", Settings(finished=True))
        store_work(book, work)
        if then:
            then(book)
    return folder
