"""The service, the visit and the class that a request belongs to."""

from __future__ import annotations

from flask import current_app, g

from grader.classroom.gradebook import ClassBook
from grader.course import Assignment
from grader.i18n import translator
from grader.service.context import Service
from grader.service.visits import Visit
from grader.web.pages import Problem

_ = translator(__file__)


def service() -> Service:
    running: Service = current_app.extensions["service"]
    return running


def visit() -> Visit:
    current: Visit = g.visit
    return current


def class_book() -> ClassBook:
    """The class of the link that was launched: the only one that a visit can reach."""
    link = visit().link
    if link is None or link.class_id is None:
        raise Problem(404, _("Your instructor has not chosen this link's assignment yet."))
    return service().store.book(link.class_id)


def assignment_of(book: ClassBook) -> Assignment:
    if assignment := service().assignments.get(book.settings.outline.assignment):
        return assignment
    raise Problem(404, _("This assignment is no longer part of the course."))
