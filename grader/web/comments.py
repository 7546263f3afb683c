"""Staff comment at once on all who share a named mistake, and keep the bank of comments."""

from __future__ import annotations

from functools import cache

from flask import url_for
from werkzeug import Response

from grader.classroom.gradebook import ClassBook
from grader.classroom.mistakes import shared_mistakes
from grader.errors import GraderError
from grader.web import bank, forms
from grader.web.access import staff_routes
from grader.web.host import host

routes = staff_routes("comments")


@routes.route("/class/comments", methods=["GET", "POST"])
def listing() -> Response:
    actions = {"mistake": _comment, "add": bank.add, "edit": _edit, "remove": _remove}
    return forms.form_page("comments.html", actions, lambda: _values(host().book))


def _values(book: ClassBook) -> dict[str, object]:
    mistakes, numbers, rules = shared_mistakes(book), book.students.numbers(), book.settings.rules
    return {
        "mistakes": mistakes,
        "work_of": cache(lambda key, rank: url_for("reading.work", number=numbers[key], rank=rank)),
        "level": "full" if rules.publication else rules.outline.disclosure,
        "bank": book.bank.all(),
    }


def _comment() -> str:
    book, text = host().book, forms.text("comment")
    found = shared_mistakes(book, (forms.text("exercise"), forms.text("mistake")))
    if not found:
        raise GraderError("Nobody in this class makes this mistake now.")
    [mistake] = found

    def current() -> forms.Facts:
        comment = book.mistake_comments.all().get(mistake.id)
        return {"comment": comment.text if comment else ""}

    logged = f"comment {mistake.id[0]}, all who share “{mistake.title}”"
    with forms.guarded(current, {"comment": "The comment"}, logged):
        changed = book.mistake_comments.save(mistake.id, mistake.title, text, by=host().by)
    if not text:
        return "The comment is deleted." if changed else forms.Caution("Write the comment first.")
    return f"The comment is saved. Students who make this mistake now: {len(mistake.makers)}."


def _edit() -> str:
    host().book.bank.edit(forms.text("key"), forms.text("comment"), by=host().by)
    return "The bank has the new text. Comments that were already given keep theirs."


def _remove() -> str:
    host().book.bank.remove(forms.text("key"), by=host().by)
    return "The comment is out of the bank. Those who were given it keep it."
