"""Staff decide about held grades, singly or together."""

from __future__ import annotations

from typing import cast, get_args

from flask import abort, request
from werkzeug import Response

from grader.classroom import effects
from grader.classroom.gradebook import Attempt, ClassBook, Grade, decisions
from grader.classroom.gradebook.decisions import Release
from grader.classroom.grades_csv import grade_in_brief
from grader.classroom.spelling import folded
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host

routes = staff_routes("holds")
CHANGES_NAMED = 3


@routes.route("/class/held", methods=["GET", "POST"])
def held() -> Response:
    book = host().book
    numbers = book.students.numbers()

    def values() -> dict[str, object]:
        grades = [grade for grade in book.grades() if grade.held]
        grades.sort(key=lambda grade: folded(grade.student.mention))
        return {"grades": grades, "numbers": numbers}

    return forms.form_page("held.html", {"release": lambda: release(book)}, values)


@routes.app_template_global()
def held_as(grade: Grade) -> str:
    """What a form saw of a held grade: the attempt, and why it was held."""
    return " ".join([str(grade.attempt.id if grade.attempt else ""), *grade.held])


def release(book: ClassBook, student: str | None = None) -> str:
    """Only what is still as the page showed it: work comes in, and colleagues decide."""
    listed, how = set(request.form.getlist("held")), _how()
    attempts = {each.partition(" ")[0] for each in listed}
    released, repeated, changed = [], 0, []
    with host().deciding(student):
        for grade in list(book.grades()) if student is None else [book.grade(student)]:
            shown = next((each for each in grade.attempts if str(each.id) in attempts), None)
            if grade.held and held_as(grade) in listed:
                decisions.release(book, grade.student.key, how, by=host().by)
                released.append(grade)
            elif shown and _was_released(shown, how) and (shown != grade.attempt or not grade.held):
                repeated += 1
            elif shown:
                changed.append(grade)
        if len(released) == 1 and not changed:
            move = effects.move_in_words(released[0], book.grade(released[0].student.key))
            return f"Grades released: 1. {move}"
    others = " ".join(map(_change_in_words, changed[:CHANGES_NAMED]))
    if released:
        left = f"Left alone, since they have changed: {len(changed)}. {others}" * bool(changed)
        return forms.told(f"Grades released: {len(released)}.", left)
    if repeated and not changed:
        return forms.Caution(effects.UNCHANGED)
    raise forms.Conflict(f"Nothing was released: this has changed since you opened it. {others}")


def _was_released(attempt: Attempt, how: Release) -> bool:
    ways = {"as_declared", "set_aside"}.intersection(attempt.decided) or {"as_it_is"}
    return bool(attempt.decided) and how in ways


def _change_in_words(grade: Grade) -> str:
    author = forms.last_author(("release", "override", "handed in"), grade.student.key)
    now = "held for other work or another reason" if grade.held else grade_in_brief(grade)
    return f"{grade.student.mention} is now {now}{author}."


def _how() -> Release:
    how = forms.text("how")
    return cast(Release, how) if how in get_args(Release) else abort(400)
