"""The gradebook: every attempt and result, and apart from them what people decided."""

from grader.classroom.gradebook.book import ClassBook, Gradebook
from grader.classroom.gradebook.final import Grade, final_grade
from grader.classroom.gradebook.records import (
    Attempt,
    Event,
    Mark,
    Outline,
    Override,
    Reason,
    Rules,
    Student,
    Upload,
)

__all__ = [
    "Attempt",
    "ClassBook",
    "Event",
    "Grade",
    "Gradebook",
    "Mark",
    "Outline",
    "Override",
    "Reason",
    "Rules",
    "Student",
    "Upload",
    "final_grade",
]
