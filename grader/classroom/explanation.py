"""Tell a student how their grade differs from the automatic score in their report."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.gradebook import Grade, Outline
from grader.i18n import language, number, translator
from grader.report.outline import points

_ = translator(__file__)


def explain(grade: Grade, outline: Outline) -> str:
    """Plain text, or nothing where the report says it all. Staff's reasons stay with staff."""
    if not (grade.marks or grade.overrides or grade.penalty or _pays_for_a_blank(grade)):
        return ""
    with language((grade.attempt.lang if grade.attempt else "") or outline.lang):
        return "\n".join([outline.title, "", *_lines(grade, outline), ""])


def _lines(grade: Grade, outline: Outline) -> Iterator[str]:
    if grade.status == "excused":
        yield _("You are excused from this assignment.")
    if grade.score is None:
        return
    yield _("Grade: {score}", score=points(grade.score, grade.max_score))
    if any(not each.exercise for each in grade.overrides):
        yield _("Your instructor set this grade.")
    elif grade.summary:
        automatic = points(grade.summary.score or 0.0, grade.summary.max_score)
        yield _("Automatic score: {score}", score=automatic)
    titles = {part.id: part.title for part in outline.exercises}
    for override in grade.overrides:
        if override.exercise in titles and override.score is not None:
            yield _(
                "{exercise}: your instructor changed the automatic score to {score}.",
                exercise=titles[override.exercise],
                score=points(override.score, override.max_score),
            )
    yield from _written(grade, titles)
    if grade.penalty:
        yield _(
            "Days late: {days}. Points taken off: {points}.",
            days=grade.days_late,
            points=number(grade.penalty, 2),
        )


def _written(grade: Grade, titles: dict[str, str]) -> Iterator[str]:
    marks = {(mark.exercise, mark.answer): mark for mark in grade.marks}
    for exercise in grade.summary.exercises if grade.summary else ():
        for answer in exercise.written:
            question = f"{titles.get(exercise.id, exercise.id)} ({answer.name})"
            if mark := marks.get((exercise.id, answer.name)):
                score = points(min(sum(mark.points), answer.max_score), answer.max_score)
                yield _("{question}: {score}", question=question, score=score)
                yield from (f"    {line}" for line in mark.comment.splitlines())
            elif answer.digest:
                yield _("{question}: not marked yet", question=question)
            else:
                yield _("{question}: left blank", question=question)


def _pays_for_a_blank(grade: Grade) -> bool:
    return grade.summary is not None and grade.max_score > grade.summary.max_score
