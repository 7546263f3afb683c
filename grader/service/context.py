"""What the pages, the API and the background work share."""

from __future__ import annotations

import socket
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.classroom.gradebook import Attempt, ClassBook, Outline, Upload
from grader.classroom.moves import note_grades
from grader.course import Assignment, Course
from grader.course.private import stored_secret
from grader.i18n import LANGUAGES, SOURCE_LANGUAGE, language
from grader.report.disclosure import shows_answers
from grader.service.limits import upload_status
from grader.service.lti.keys import KeyRing
from grader.service.outbox import Outbox
from grader.service.queue import Queue
from grader.service.store import Store


@dataclass(frozen=True)
class Settings:
    """`url` is where browsers reach the service. `folder` holds its keys and secret."""

    folder: Path
    url: str
    upload_mb: int = 10
    queue_limit: int = 5000


class Service:
    def __init__(self, course: Course, settings: Settings, store: Store) -> None:
        self.course = course
        self.settings = settings
        # Many an LMS and browser ask for English only because nobody has set them.
        written_in = course.settings.languages
        self.languages = LANGUAGES if SOURCE_LANGUAGE in written_in else written_in
        self.assignments: dict[str, Assignment] = {
            name: course.assignment(name) for name in course.assignment_names
        }
        folder = settings.folder
        self.store = store
        self.secret = stored_secret(folder / "secret")
        self.keys = KeyRing(folder / "keys")
        holder = f"{socket.gethostname()}:{folder.resolve()}"
        self.queue = Queue(self.store, settings.queue_limit, holder)
        self.outbox = Outbox(self.store, holder)
        self._follow_the_course()

    def outline_of(self, assignment: Assignment) -> Outline:
        with language(self.course.language):
            return Outline.of(assignment, self.course.language)

    def _follow_the_course(self) -> None:
        """Bring each class's outline up to date with the course. Results stand until a regrade."""
        for book in self.store.classes():
            assignment = self.assignments.get(book.settings.outline.assignment)
            if assignment and book.settings.outline != self.outline_of(assignment):
                with book.changing():
                    was_withheld = not shows_answers(book.settings.outline.disclosure)
                    self.store.open_class(book.key, self.outline_of(assignment))
                    if was_withheld and shows_answers(assignment.disclosure):
                        self.outbox.refresh(book)

    def accept(self, book: ClassBook, upload: Upload, *, is_limited: bool = True) -> Attempt:
        """Store and queue an upload in one commit, or raise `NotAccepted`."""
        assert isinstance(upload.submitted_at, datetime)
        with book.changing():
            grade = book.grade(upload.student)
            if repeated := [each for each in grade.attempts if each.key == upload.key]:
                return repeated[0]
            if is_limited and (refusal := upload_status(book, grade, upload.submitted_at).refusal):
                raise refusal
            self.queue.require_room()
            attempt = book.attempts.add(upload)
            self.queue.add(book, [attempt.id])
        self.queue.changed.set()
        return attempt

    def regrade(self, book: ClassBook, student: str | None, by: str) -> int:
        """Queue a student's attempts, or everyone's. Old results stand until they are replaced."""
        with book.changing():
            attempts = book.attempts.all(None if student is None else [student])
            self.queue.add(book, [each.id for each in attempts], is_regrade=True)
            if self.queue.is_regrading(book):
                grades = book.grades() if student is None else [book.grade(student)]
                note_grades(book, (each for each in grades if each.summary))
            book.audit.log(by, student or "", "regrade", f"attempts queued: {len(attempts)}")
        self.queue.changed.set()
        return len(attempts)
