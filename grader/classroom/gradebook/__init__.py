"""The gradebook: every attempt and result, and apart from them what people decided."""

from grader.classroom.gradebook.book import ClassBook, Gradebook
from grader.classroom.gradebook.final import Grade
from grader.classroom.gradebook.records import (
    Attempt,
    HoldReason,
    Mark,
    Outline,
    Rules,
    Student,
    Upload,
)

__all__ = [
    "Attempt",
    "ClassBook",
    "Grade",
    "Gradebook",
    "HoldReason",
    "Mark",
    "Outline",
    "Rules",
    "Student",
    "Upload",
]
