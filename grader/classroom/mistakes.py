"""The named mistakes of a class, with who makes each in the attempt that counts."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from grader.classroom.gradebook import Attempt, ClassBook, Student
from grader.classroom.gradebook.mistake_comments import Mistake, MistakeComment, mistakes_in
from grader.classroom.spelling import folded
from grader.result import Result


@dataclass(frozen=True)
class SharedMistake:
    """It `is_guessable` if it explains an answer that could be guessed."""

    id: Mistake
    exercise: str
    title: str
    why: str
    is_guessable: bool
    makers: list[tuple[Student, Attempt]]
    comment: MistakeComment | None


def shared_mistakes(book: ClassBook, only: Mistake | None = None) -> list[SharedMistake]:
    """The commonest first. One that has a comment stays when nobody makes it any more.

    Summaries say who makes a mistake, so one result is read for each, to learn its title.
    """
    outline, comments = book.settings.outline, book.mistake_comments.all()
    makers: dict[Mistake, list[tuple[Student, Attempt]]] = defaultdict(list)
    students = sorted(book.students.all(), key=lambda each: folded(each.name or each.label))
    for grade in book.grades(students):
        if grade.attempt:
            for mistake in mistakes_in(grade.attempt):
                makers[mistake].append((grade.student, grade.attempt))
    titles = outline.titles
    result_of = lru_cache(maxsize=8)(book.results.find)
    found = []
    for mistake in (each for each in [*makers, *comments.keys() - makers] if only in (None, each)):
        # In the class's own language, if anybody who makes it reads that.
        attempts = [attempt for _student, attempt in makers[mistake]]
        sample = min(attempts, key=lambda each: each.lang not in ("", outline.lang), default=None)
        comment = comments.get(mistake)
        told = _described(result_of(sample.id) if sample else None, mistake)
        told = told or (comment.title if comment else mistake[1], "", False)
        exercise = titles.get(mistake[0], mistake[0])
        found.append(SharedMistake(mistake, exercise, *told, makers[mistake], comment))
    return sorted(found, key=lambda each: (-len(each.makers), each.exercise, each.title))


def _described(result: Result | None, mistake: Mistake) -> tuple[str, str, bool] | None:
    for exercise in result.exercises if result else ():
        for each in exercise.diagnoses:
            if (exercise.id, each.mistake) == mistake:
                guessable = {check.name for check in exercise.checks if check.could_be_guessed}
                return each.title, each.why, not guessable.isdisjoint(each.checks)
    return None
