"""A student's work as they wrote it, beside its verdicts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from flask import Response, request, url_for

from grader.classroom.gradebook import Attempt, ClassBook, Grade, Outline
from grader.classroom.reading import Given, Link, read_work, render_work, stylesheet
from grader.classroom.reading.comments import notes_on
from grader.classroom.reading.given import GIVEN
from grader.classroom.spelling import folded
from grader.course import Course
from grader.errors import GraderError
from grader.web.access import STUDENT, signature, staff_routes, student_numbered
from grader.web.host import host
from grader.web.line_comments import about_comments
from grader.web.pages import page
from grader.web.students import numbered

routes = staff_routes("reading")


@routes.get(f"{STUDENT}/attempts/<int:rank>/work")
def work(number: int, rank: int) -> Response:
    book, key = host().book, student_numbered(number)
    attempt, grade, rules = numbered(book, key, rank), book.grade(key), book.settings.rules
    anonymous = request.args.get("anonymous", "0") != "0"
    data = book.attempts.content(attempt.id) or b""
    content = render_work(
        read_work(attempt.file, data),
        attempt,
        book.results.find(attempt.id),
        grade,
        rules,
        _given(book),
        links=[*_links(grade, attempt, number, anonymous), *_neighbours(book, key, anonymous)],
        download=url_for("students.file", number=number, rank=rank) if data else "",
        notes=notes_on(attempt, grade),
        anonymous=anonymous,
    )
    return page(
        "reading.html",
        heading="A student’s work" if anonymous else grade.student.mention,
        assignment=rules.outline.title,
        work=content,
        about_comments=about_comments(book, attempt, grade),
        member=number,
        rank=rank,
        anonymous=anonymous,
    )


@routes.get("/class/work.css")
def styles() -> Response:
    headers = {"Cache-Control": "private, max-age=300"}
    return Response(stylesheet(), mimetype="text/css", headers=headers)


def _address(number: int, attempt: Attempt, anonymous: bool) -> str:
    return url_for(".work", number=number, rank=attempt.rank, anonymous=1 if anonymous else None)


def _links(grade: Grade, attempt: Attempt, number: int, anonymous: bool) -> Iterator[Link]:
    if grade.attempt and grade.attempt.id != attempt.id:
        yield Link("The attempt that counts", _address(number, grade.attempt, anonymous))
    elif (latest := grade.attempts[-1]).id != attempt.id:
        yield Link("The latest attempt", _address(number, latest, anonymous))
    if not anonymous:
        yield Link("Student’s page", url_for("students.student", number=number))
        if attempt.summary:
            yield Link("Report", url_for("students.report", number=number, rank=attempt.rank))
    label = "Show the name" if anonymous else "Hide the name"
    yield Link(label, _address(number, attempt, not anonymous))


def _neighbours(book: ClassBook, key: str, anonymous: bool) -> Iterator[Link]:
    """The nearest students who handed something in. The alphabet would hint at a hidden name."""
    students, numbers = book.students.all(), book.students.numbers()
    if anonymous:
        students.sort(key=lambda each: signature(f"order {each.key}"))
    else:
        students.sort(key=lambda each: folded(each.name or each.label))
    at = [each.key for each in students].index(key)
    for label, others in (("← Previous", students[:at][::-1]), ("Next →", students[at + 1 :])):
        # A few at a time, since the very next one has nearly always handed in.
        grades = (g for n in range(0, len(others), 20) for g in book.grades(others[n : n + 20]))
        if found := next((grade for grade in grades if grade.attempts), None):
            attempt = found.attempt or found.attempts[-1]
            yield Link(label, _address(numbers[found.student.key], attempt, anonymous))


def _given(book: ClassBook) -> Given:
    try:
        return book.settings.recall(GIVEN, Given) or _of(host().course, book.settings.outline)
    except GraderError:  # Without the course, the page only folds less.
        return Given()


@lru_cache(maxsize=32)
def _of(course: Course, outline: Outline) -> Given:
    exercises = [part.id for part in outline.exercises]
    assignment = course.select(outline.assignment, () if outline.assignment else exercises)
    return Given.of(assignment, course.settings.languages)
