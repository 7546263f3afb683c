"""What the gradebook keeps by an exercise's id, with its title instead."""

from __future__ import annotations

import re

from msgspec.structs import replace

from grader.classroom.gradebook import ClassBook, Grade, Outline
from grader.classroom.gradebook.records import Event

_ABOUT_AN_EXERCISE = ("override", "mark", "request", "answer")


def adjustments_of(grade: Grade, outline: Outline) -> list[str]:
    titles = outline.titles
    return [
        f"{kind.replace('_', ' ')}: {titles.get(name, name)} {points:+g}".replace(" -", " −")
        for name, (kind, points) in grade.adjustments.items()
    ]


def history_of(book: ClassBook, student: str) -> list[Event]:
    """A student's lines of the audit trail or, with no student, the class's own."""
    titles = {"grade": "the whole grade"} | book.settings.outline.titles

    def titled(found: re.Match[str]) -> str:
        title = titles.get(found[1], found[1])
        return f"{title} ({found[2]}):" if found[2] else f"{title}:"

    return [
        replace(event, detail=re.sub(r"^([^\s.:]+)(?:\.([^\s:]+))?:", titled, event.detail))
        if event.action in _ABOUT_AN_EXERCISE
        else event
        for event in book.audit.events(student)
    ]
