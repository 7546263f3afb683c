"""The service's classes, as a command lists them. It needs none of the server's libraries."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from grader.classroom.gradebook import ClassBook, Gradebook
from grader.classroom.gradebook.tables import students
from grader.errors import GraderError
from grader.report.text import one_line
from grader.service.tables import courses, links


@dataclass(frozen=True)
class ServedClass:
    book: ClassBook
    course: str
    title: str
    assignment: str
    students: int

    @property
    def line(self) -> str:
        what = one_line(f"{self.course}: {self.title} ({self.assignment})")
        return f"{self.book.id:>4}  {what}, {self.students} student{'s' * (self.students != 1)}"


def served_classes(gradebook: Gradebook) -> list[ServedClass]:
    """Every class but staff's trials, and those that a link gave up before any work came."""
    query = sa.select(links, courses.c.title.label("course_title")).join(
        courses, links.c.course == courses.c.id
    )
    placed = {str(row.id): row for row in gradebook.all(query)}
    counting = sa.select(students.c.class_id, sa.func.count()).group_by(students.c.class_id)
    sizes = {row[0]: row[1] for row in gradebook.all(counting)}
    found = []
    for book in gradebook.classes():
        outline = book.settings.outline
        kind, _, rest = book.key.partition("/")
        if kind == "api":
            course = f"API client {rest.removesuffix(f'/{outline.assignment}')}"
            title = outline.title
        elif kind == "lti" and rest.partition("/")[2] == outline.assignment:
            link = placed[rest.partition("/")[0]]
            course, title = link.course_title or "Untitled course", link.title or outline.title
            if link.class_id != book.id:
                if not book.attempts.all():
                    continue
                title += ", its earlier assignment"
        else:
            continue
        found.append(ServedClass(book, course, title, outline.assignment, sizes.get(book.id, 0)))
    return found


def choose_class(classes: Sequence[ServedClass], wanted: str | None) -> ServedClass:
    """`wanted` is a class's number, or an assignment or title that only one class has."""
    if not classes:
        raise GraderError("The service has no class yet.")
    fitting, problem = list(classes), "The service has several classes."
    if wanted is not None:
        name = wanted.strip().casefold()
        fitting = [each for each in classes if str(each.book.id) == name] or [
            each for each in classes if name in (each.assignment.casefold(), each.title.casefold())
        ]
        problem = f"The service has {'several classes' if fitting else 'no class'} “{wanted}”."
    if len(fitting) == 1:
        return fitting[0]
    lines = "\n".join(each.line for each in fitting or classes)
    raise GraderError(f"{problem} Give --class and one of these numbers:\n{lines}")
