"""The bank of comments, for the picker that stands beside every field for a comment."""

from __future__ import annotations

from flask import jsonify
from werkzeug import Response

from grader.errors import GraderError
from grader.web import forms
from grader.web.access import staff_routes
from grader.web.host import host

routes = staff_routes("bank")


@routes.get("/class/comments/bank")
def entries() -> Response:
    return jsonify([{"text": each.text, "uses": each.uses} for each in host().book.bank.all()])


@routes.post("/class/comments/bank")
def keep() -> tuple[Response, int]:
    try:
        return jsonify(said=add()), 200
    except GraderError as refusal:
        return jsonify(said=str(refusal)), 400


def add() -> str:
    is_new = host().book.bank.add(forms.text("comment"), by=host().by)
    return "The comment is in the bank." if is_new else "The bank already has this comment."
