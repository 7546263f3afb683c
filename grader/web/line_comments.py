"""Save the comments that markers write on the page of a student's work, without leaving it."""

from __future__ import annotations

import re
from collections import Counter

from flask import abort, jsonify
from msgspec.structs import replace
from werkzeug import Response

from grader.classroom.gradebook import Attempt, ClassBook, Grade
from grader.classroom.gradebook.comments import key_of
from grader.classroom.gradebook.withholding import disclosure_for
from grader.classroom.reading import read_work
from grader.classroom.reading.comments import note
from grader.errors import GraderError
from grader.report.disclosure import shows_answers
from grader.report.text import shortened
from grader.result import Location
from grader.web import forms
from grader.web.access import STUDENT, staff_routes, student_numbered
from grader.web.host import host
from grader.web.students import numbered

routes = staff_routes("line_comments")
LONGEST_SOURCE = 300
_LARGEST = 2**31 - 1


class Overtaken(Exception):
    """The comment is no longer the one that the marker saw."""


@routes.post(f"{STUDENT}/attempts/<int:rank>/comments")
def change(number: int, rank: int) -> tuple[Response, int]:
    """Answers with the comment as it now stands. The page names a new one, so it is saved once."""
    book = host().book
    attempt = numbered(book, student_numbered(number), rank)
    try:
        key, action = forms.text("key"), forms.text("action")
        if not re.fullmatch("[0-9a-f]{32}", key) or action not in ("save", "delete"):
            abort(400)
        _change(book, attempt, key, forms.text("comment") if action == "save" else None)
        said, status = "", 200
    except GraderError as refusal:
        return jsonify(said=str(refusal)), 400
    except Overtaken as refusal:
        said, status = str(refusal), 409
    comment = book.line_comments.find(attempt, key)
    return jsonify(said=said, note=note(comment) if comment else ""), status


def about_comments(book: ClassBook, attempt: Attempt, grade: Grade) -> dict[str, object]:
    """What the work's page tells a marker before they write."""
    level = disclosure_for(attempt, book.settings.rules, grade.extension)
    return {
        "attempt": attempt.id,
        "readers": len(book.line_comments.readers(attempt)),
        "shows_answers": shows_answers(level),
        "elsewhere": Counter(e.rank for e in grade.line_comments if e.rank != attempt.rank),
    }


def _change(book: ClassBook, attempt: Attempt, key: str, text: str | None) -> None:
    if forms.text("attempt") != str(attempt.id):
        raise GraderError("This student's attempts have been renumbered. Open the work again.")
    # Reading a large file takes a while, so it is done before other writers are made to wait.
    known = book.line_comments.find(attempt, key)
    location = known.location if known else None if text is None else _location(book, attempt)
    with host().deciding(attempt.student):
        now = book.line_comments.find(attempt, key)
        if (now.text if now else None) == text:
            return
        if forms.text("seen") != (key_of(now.text) if now else ""):
            raise Overtaken(
                f"{now.by} has changed this comment to the text above. Choose again to replace "
                "or delete it."
                if now
                else "This comment has been deleted meanwhile. Save again to bring it back."
            )
        if text is not None and location:
            book.line_comments.save(attempt, key, location, text, by=host().by)
        else:
            book.line_comments.delete(attempt, key, by=host().by)


def _location(book: ClassBook, attempt: Attempt) -> Location:
    work = read_work(attempt.file, book.attempts.content(attempt.id) or b"")
    file, line = forms.whole("file", "File", 0, _LARGEST), forms.whole("line", "Line", 1, _LARGEST)
    cell = forms.whole("cell", "Cell", 1, _LARGEST) if forms.text("cell") else None
    found = work.location(file, cell, line)
    if found is None:
        raise GraderError("The student's file has no such line.")
    prose = [c.source for c in work.files[file].cells if c.number == cell and not c.is_code]
    if prose and line == 1:
        # A text cell is picked whole, and the student knows it by its first words.
        for number, source in enumerate(prose[0].split("\n"), 1):
            if source.strip() and not source.startswith("<!--"):
                found = replace(found, line=number, source=source)
                break
    return replace(found, source=shortened(found.source, LONGEST_SOURCE))
