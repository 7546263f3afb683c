"""Everything that an exercise is written with. docs/authors.md shows each name in use."""

from grader.checking.comparing import compare_with_reference
from grader.checking.declaration import check
from grader.checking.diagnosis import by_mistake
from grader.checking.failures import Failure, Finding, Mistake, show
from grader.checking.outcome import Outcome
from grader.checking.questions import QuestionBlock
from grader.checking.student import Student
from grader.checking.tracing import with_trace
from grader.course.identity import pick
from grader.i18n import number, translator
from grader.report import svg
from grader.result import Evidence, Figure, Replay, Step, Table
from grader.sandbox.records import Moment, Trace

__all__ = [
    "Evidence",
    "Failure",
    "Figure",
    "Finding",
    "Mistake",
    "Moment",
    "Outcome",
    "QuestionBlock",
    "Replay",
    "Step",
    "Student",
    "Table",
    "Trace",
    "by_mistake",
    "check",
    "compare_with_reference",
    "number",
    "pick",
    "show",
    "svg",
    "translator",
    "with_trace",
]
