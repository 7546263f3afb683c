"""The service as the host of the staff pages, and what it adds to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timezone
from functools import cached_property, partial

from flask import abort, request

from grader.classroom.gradebook import ClassBook, Student
from grader.classroom.gradebook.requests import Requests
from grader.course import Course
from grader.service.limits import upload_status
from grader.service.other_classes import other_classes
from grader.service.web import answering, lms_actions
from grader.service.web.current import class_book, service, visit
from grader.web.host import Action, Additions, Host


class LmsHost(Host):
    def __init__(self) -> None:
        self.by = visit().member.mention
        self.marker = str(visit().member.id)
        self.place = visit().site.title

    @cached_property
    def book(self) -> ClassBook:
        return class_book()

    @property
    def course(self) -> Course:
        return service().course

    @contextmanager
    def deciding(self, student: str | None = None) -> Iterator[None]:
        with self.book.changing():
            yield
            service().outbox.refresh(self.book, student)

    @property
    def links(self) -> list[tuple[str, str]]:
        waiting = Requests(self.book).count_open()
        return [
            ("answering.listing", f"Requests ({waiting})" if waiting else "Requests"),
            ("work.overview", "Try as a student"),
        ]

    def add_to_grades(self) -> Additions:
        book = self.book

        def values() -> dict[str, object]:
            deliveries = service().outbox.states(book)
            return {
                "deliveries": deliveries,
                "tally": Counter(each.state for each in deliveries.values()),
                "queued": service().queue.length(book),
            }

        actions: dict[str, Action] = {
            "regrade": partial(lms_actions.regrade, book, None),
            "resend": lambda: f"Scores queued for sending: {service().outbox.resend(book)}.",
            "roster": partial(lms_actions.take_roster, book),
            "column": partial(lms_actions.create_column, book),
        }
        return Additions("lms_grades.html", actions, values)

    def add_to_settings(self) -> Additions:
        actions = {"save": partial(lms_actions.save_settings, self.book)}
        return Additions(
            "lms_settings.html", actions, lambda: {"limits": lms_actions.limit_fields(self.book)}
        )

    def add_to_student(self, student: str) -> Additions:
        book = self.book

        def values() -> dict[str, object]:
            return {
                "uploads": upload_status(book, book.grade(student), datetime.now(timezone.utc)),
                "extra": lms_actions.extra_field(book, student),
                "cases": [answering.Case(book, each) for each in Requests(book).all(student)],
                "delivery": service().outbox.states(book, student).get(student),
            }

        actions: dict[str, Action] = {
            "answer": partial(answering.answer, book),
            # The service knows when an upload came in.
            "time": partial(abort, 400),
            "allow": partial(lms_actions.allow, book, student),
            "excuse": partial(lms_actions.excuse, book, student),
            "regrade": partial(lms_actions.regrade, book, student),
            "resend": partial(lms_actions.resend, book, student),
        }
        return Additions("lms_student.html", actions, values)

    def other_classes(self) -> list[tuple[str, ClassBook | None]]:
        return other_classes(service().store, visit(), self.book)

    def filtered(self, students: list[Student]) -> list[Student]:
        if not (state := request.args.get("state")):
            return students
        deliveries = service().outbox.states(self.book)
        return [s for s in students if s.key in deliveries and deliveries[s.key].state == state]
