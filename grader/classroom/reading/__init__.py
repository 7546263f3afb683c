"""A student's work as they wrote it, beside its verdicts, for staff."""

from grader.classroom.reading.colours import coloured_lines
from grader.classroom.reading.given import Given
from grader.classroom.reading.masking import Mask
from grader.classroom.reading.page import Link, render_work, stylesheet
from grader.classroom.reading.work import Place, Work, read_work

__all__ = [
    "Given",
    "Link",
    "Mask",
    "Place",
    "Work",
    "coloured_lines",
    "read_work",
    "render_work",
    "stylesheet",
]
