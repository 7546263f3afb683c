"""What a student may see at this moment, read straight from the gradebook."""

from __future__ import annotations

from msgspec.structs import replace

from grader.classroom.explanation import as_text, comments_on_lines, for_student, standing
from grader.classroom.gradebook import Attempt, ClassBook, Grade, Rules
from grader.classroom.limits import limits_of, uses_an_attempt
from grader.i18n import language
from grader.result import Result


def shown_result(book: ClassBook, attempt: Attempt, grade: Grade, rules: Rules) -> Result | None:
    """None until the attempt is graded."""
    result = book.results.find(attempt.id)
    if result is None:
        return None
    shown = for_student(result, attempt, grade, rules.in_language(result.lang))
    if not uses_an_attempt(attempt) and limits_of(book).attempts:
        # Otherwise a wrong id would buy feedback without end.
        return replace(shown, exercises=[])
    return shown


def reported_attempt(grade: Grade) -> Attempt | None:
    """The attempt that the student is told counts, once it has a result."""
    attempt = grade.as_seen.attempt
    return attempt if attempt and attempt.summary else None


def own_report(book: ClassBook, grade: Grade, rules: Rules) -> Result:
    attempt = reported_attempt(grade)
    shown = attempt and shown_result(book, attempt, grade, rules)
    assert shown, "only a student with a reported attempt has a report"
    return shown


def explanation_of(grade: Grade, rules: Rules) -> str:
    """The text of grade.txt, which is empty if staff decided and wrote nothing."""
    seen = grade.as_seen
    lang = (seen.attempt.lang if seen.attempt else "") or rules.outline.lang
    rules = rules.in_language(lang)
    with language(lang):
        comments = comments_on_lines(grade, seen.attempt)
        return as_text(standing(seen, rules), rules.outline.title, comments)
