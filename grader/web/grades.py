"""Every student's grade, and the publishing of the right answers."""

from __future__ import annotations

from flask import request
from werkzeug import Response

from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.grades_csv import adjustments_in_brief
from grader.classroom.moves import last_moves
from grader.web.access import staff_routes
from grader.web.forms import form_page
from grader.web.host import host

routes = staff_routes("grades")
ROWS_A_PAGE = 200


@routes.route("/class/grades", methods=["GET", "POST"])
def listing() -> Response:
    book = host().book
    actions = {"publish": lambda: _publish(book, True), "unpublish": lambda: _publish(book, False)}
    return form_page("grades.html", actions, lambda: _grade_table(book), host().add_to_grades())


def _grade_table(book: ClassBook) -> dict[str, object]:
    wanted = request.args.get("q", "").strip().casefold()
    students = [
        each
        for each in sorted(book.students.all(), key=lambda each: (each.name.casefold(), each.label))
        if wanted in f"{each.name} {each.label} {each.email}".casefold()
    ]
    students = host().filtered(students)
    listed = {each.key: each for each in students}
    start = max(request.args.get("start", 0, int), 0)
    return {
        "grades": list(book.grades(students[start : start + ROWS_A_PAGE])),
        "following": start + ROWS_A_PAGE if start + ROWS_A_PAGE < len(students) else 0,
        "numbers": book.students.numbers(),
        "publication": book.settings.describe_publication(),
        "is_published": book.settings.publication is not None,
        "adjustments": adjustments_in_brief,
        "moves": [(listed[m.student], m) for m in last_moves(book) if m.student in listed],
    }


def _publish(book: ClassBook, shown: bool) -> str:
    with host().deciding():
        decisions.publish(book, shown, by=host().by)
    return book.settings.describe_publication()
