"""Staff decide about held grades, singly or together."""

from __future__ import annotations

from typing import cast, get_args

from flask import abort, request
from werkzeug import Response

from grader.classroom.gradebook import ClassBook, decisions
from grader.classroom.gradebook.decisions import Release
from grader.errors import GraderError
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host

routes = staff_routes("holds")


@routes.route("/class/held", methods=["GET", "POST"])
def held() -> Response:
    book = host().book
    numbers = book.students.numbers()

    def release_listed() -> str:
        """Only the attempts that the page showed: others may have come in since."""
        listed = set(request.form.getlist("held"))
        with host().deciding():
            shown = [g for g in book.grades() if g.attempt and str(g.attempt.id) in listed]
            by = host().by
            count = sum(
                decisions.release(book, grade.student.key, _how(), by=by) for grade in shown
            )
        if not count:
            raise GraderError("Nothing was released: those grades have changed since. Look again.")
        return f"Grades released: {count}."

    def values() -> dict[str, object]:
        grades = [grade for grade in book.grades() if grade.held]
        return {"grades": grades, "numbers": numbers}

    return forms.form_page("held.html", {"release": release_listed}, values)


def release(book: ClassBook, key: str) -> str:
    with host().deciding(key):
        attempt = book.grade(key).attempt
        is_same = attempt is not None and str(attempt.id) == forms.text("held")
        if not (is_same and decisions.release(book, key, _how(), by=host().by)):
            raise GraderError("Nothing was released: this grade has changed since. Look again.")
    return "The grade is released."


def _how() -> Release:
    how = forms.text("how")
    return cast(Release, how) if how in get_args(Release) else abort(400)
