"""A Result in a few lines of plain text."""

from __future__ import annotations

from grader.i18n import language, translator
from grader.report.grade import overall_grade
from grader.report.outline import (
    adjustment_line,
    exercise_points,
    first_fix,
    fix_lines,
    headline,
    in_words,
    points,
    status_name,
    suspect_lines,
)
from grader.report.text import one_line, shortened
from grader.result import Result

_ = translator(__file__)

_LONGEST_LINE = 400
_MOST_NOTES = 5


def summary(result: Result) -> str:
    """In the result's language, with no control character but the ends of its own lines."""
    with language(result.lang):
        lines = [*_outcome(result), *_notes(result)]
    return "\n".join(shortened(one_line(line), _LONGEST_LINE).rstrip() for line in lines)


def _outcome(result: Result) -> list[str]:
    if result.score is None:
        return [_("Not graded. {reason}.", reason=headline(result))]
    grade = overall_grade(result)
    lines = [_("{title}: {score}", title=result.title or _("Score"), score=in_words(grade)), ""]
    rows = [
        (each.title, points(*exercise_points(each, grade)), status_name(each))
        for each in result.exercises
    ]
    title_width = max((len(row[0]) for row in rows), default=0)
    score_width = max((len(row[1]) for row in rows), default=0)
    fix = first_fix(result)
    for exercise, (title, score, status) in zip(result.exercises, rows):
        lines.append(f"  {title:<{title_width}}  {score:>{score_width}}  {status}")
        where = [] if fix and fix.exercise is exercise else suspect_lines(exercise)
        lines += [f"    {line}" for line in (*where, adjustment_line(exercise)) if line]
    if fix:
        lines += ["", *fix_lines(fix)]
        lines += [f"  {fix.detail}"] if fix.detail else []
    return lines + (["", *grade.pending] if grade.pending else [])


def _notes(result: Result) -> list[str]:
    notes = list(dict.fromkeys([*result.notes, *result.staff_notes]))
    lines = [f"- {note}" for note in notes[:_MOST_NOTES]]
    if len(notes) > _MOST_NOTES:
        lines.append("- " + _("The report has more notes."))
    return ["", *lines] if lines else []
