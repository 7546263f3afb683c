"""Every student's grade, and the publishing of the right answers."""

from __future__ import annotations

from flask import request
from werkzeug import Response

from grader.classroom import effects
from grader.classroom.gradebook import ClassBook, Student, decisions
from grader.classroom.moves import last_moves
from grader.classroom.spelling import folded
from grader.web.access import staff_routes
from grader.web.forms import Caution, form_page
from grader.web.host import host
from grader.web.titles import adjustments_of

routes = staff_routes("grades")
ROWS_A_PAGE = 200


@routes.route("/class/grades", methods=["GET", "POST"])
def listing() -> Response:
    book = host().book
    actions = {"publish": lambda: _publish(book, True), "unpublish": lambda: _publish(book, False)}
    return form_page("grades.html", actions, lambda: _grade_table(book), host().add_to_grades())


def _grade_table(book: ClassBook) -> dict[str, object]:
    words = folded(request.args.get("q", "")).replace(",", " ").split()
    students = [each for each in book.students.all() if _has_all(each, words)]
    students.sort(key=lambda each: (folded(each.name or each.label), each.label))
    outline = book.settings.outline
    students = host().filtered(students)
    listed = {each.key: each for each in students}
    start = max(request.args.get("start", 0, int), 0)
    return {
        "grades": list(book.grades(students[start : start + ROWS_A_PAGE])),
        "following": start + ROWS_A_PAGE if start + ROWS_A_PAGE < len(students) else 0,
        "numbers": book.students.numbers(),
        "publication": book.settings.describe_publication(),
        "is_published": book.settings.publication is not None,
        "adjustments": lambda grade: adjustments_of(grade, outline),
        "titles": outline.titles,
        "moves": [(listed[m.student], m) for m in last_moves(book) if m.student in listed],
    }


def _has_all(student: Student, words: list[str]) -> bool:
    known = folded(" ".join([student.name, student.label, student.email, student.section]))
    return all(word in known for word in words)


def _publish(book: ClassBook, shown: bool) -> str:
    with host().deciding():
        changed = decisions.publish(book, shown, by=host().by)
    said = book.settings.describe_publication()
    return said if changed else Caution(f"{effects.UNCHANGED} {said}")
