"""Markers' comments as staff see them, under their lines."""

from __future__ import annotations

from collections import defaultdict

from markupsafe import Markup

from grader.classroom.gradebook import Attempt, Grade
from grader.classroom.gradebook.comments import key_of
from grader.classroom.gradebook.line_comments import LineComment
from grader.classroom.reading.work import Place
from grader.report.text import printable

_NOTE = Markup(
    '<div class="line-comment" data-key="{key}" data-seen="{seen}">'
    '<p class="about"><strong><bdi>{by}</bdi></strong> <span class="muted">{where}</span></p>'
    '<p class="said" dir="auto">{text}</p></div>'
)


def note(comment: LineComment) -> Markup:
    at = comment.location
    return _NOTE.format(
        key=comment.key,
        seen=key_of(comment.text),
        by=printable(comment.by),
        where=f"line {at.line}" if at.cell is None else f"cell {at.cell}, line {at.line}",
        text=printable(comment.text),
    )


def notes_on(attempt: Attempt, grade: Grade) -> dict[Place, Markup]:
    notes: dict[Place, Markup] = defaultdict(Markup)
    for comment in grade.line_comments:
        if comment.rank == attempt.rank:
            at = comment.location
            notes[Place(at.file, at.cell, at.line)] += note(comment)
    return dict(notes)
