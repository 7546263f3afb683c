"""The class's dashboard, with links to the live pages."""

from __future__ import annotations

from flask import Response, render_template, url_for
from markupsafe import Markup

from grader.classroom.dashboard import content_security_policy, render_dashboard
from grader.classroom.gradebook import Attempt, Grade
from grader.web.access import staff_routes
from grader.web.host import host

routes = staff_routes("dashboard")


@routes.get("/class")
def overview() -> Response:
    book = host().book
    numbers = book.students.numbers()

    def report_link(grade: Grade) -> str:
        rank = grade.attempt.rank if grade.attempt else 0
        return url_for("students.report", number=numbers[grade.student.key], rank=rank)

    def work_link(grade: Grade, attempt: Attempt) -> str:
        return url_for("reading.work", number=numbers[grade.student.key], rank=attempt.rank)

    def student_link(grade: Grade) -> str:
        return url_for("students.student", number=numbers[grade.student.key])

    html = render_dashboard(
        book,
        report_link=report_link,
        work_link=work_link,
        student_link=student_link,
        extra_html=render_template("navigation.html"),
        how_to_release=Markup('<a class="button" href="{}">Decide</a>').format(
            url_for("holds.held")
        ),
    )
    return Response(html, headers={"Content-Security-Policy": content_security_policy()})
