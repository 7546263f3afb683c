"""Points at one line of the student's code, with the lines around it."""

from __future__ import annotations

from grader.result import Location, Suspect
from grader.sandbox.child.plain import printable
from grader.submission import Statement

_LINES_AROUND, _LONGEST_LINE = 4, 300


def suspect_at(
    statement: Statement, line: int, verified: bool, message: str, edit: str = ""
) -> Suspect:
    code = [
        Location(statement.file, statement.cell, number, printable(text.rstrip()[:_LONGEST_LINE]))
        for number, text in enumerate(statement.source.split("\n"), statement.line)
        if abs(number - line) <= _LINES_AROUND
    ]
    return Suspect(statement.file, statement.cell, line, verified, message, code, printable(edit))
