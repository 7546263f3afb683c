"""Each student's answers that are plain values, beside the right ones for their own questions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from grader.course import Course, Exercise
from grader.course.editions import edition, editions_for
from grader.course.identity import normal_id
from grader.course.solutions import source_of
from grader.similarity.answers import assignments, plain_value
from grader.similarity.handout import Handout
from grader.similarity.records import Work

Answers = dict[str, str]


@dataclass
class Sheets:
    """One exercise's answers, by work and name.

    Those that are `wrong` differ from the reference's in work that lost points on its answers.
    """

    exercise: Exercise
    title: str
    given: dict[Work, Answers] = field(default_factory=dict)
    right: dict[Work, Answers] = field(default_factory=dict)
    wrong: dict[Work, Answers] = field(default_factory=dict)


def sheets_of(works: Sequence[Work], handout: Handout, titles: dict[str, str]) -> list[Sheets]:
    found = []
    for exercise in handout.exercises:
        if handout.course and any(each.kind == "value" for each in exercise.spec.answers):
            sheets = Sheets(exercise, titles[exercise.id])
            try:
                _fill(sheets, works, handout.course)
            except Exception as error:  # It runs the course's own solution.py.
                handout.notes.append(
                    f"The answers to {sheets.title} were not compared, because its reference "
                    f"solution gave none. {error}"
                )
            else:
                found.append(sheets)
    return found


def _fill(sheets: Sheets, works: Sequence[Work], course: Course) -> None:
    exercise = sheets.exercise
    names = [answer.name for answer in exercise.spec.answers if answer.kind == "value"]

    @cache
    def solved(student: str, number: int) -> Answers:
        with edition(number):
            source = source_of(course, exercise, exercise.solution, student)
        return {
            each.name: plain_value(source[each.value : each.end]) or ""
            for each in assignments(source, names)
        }

    for work in works:
        if (lost := _share_lost(work, exercise.id)) is None:
            continue
        given = {name: work.values[name].plain for name in names if name in work.values}
        sheets.given[work] = given
        # Working the answers out takes longer than all the rest, and full marks vouch for these.
        if not lost:
            sheets.right[work] = given
            continue
        editions = editions_for(exercise, work.stamp)
        student = _marked_for(work) if exercise.spec.personal else "anyone"
        if not given or not editions or not student:
            continue
        # Work with no stamp is marked on the edition that suits it best.
        options = (solved(student, number) for number in reversed(editions))
        right = max(options, key=lambda each: len(each.items() & given.items()))
        wrong = {name: each for name, each in given.items() if (right.get(name) or each) != each}
        # Otherwise the checks accepted answers that the reference does not give.
        if len(wrong) / len(names) <= lost + 0.5:
            sheets.right[work], sheets.wrong[work] = right, wrong


def _share_lost(work: Work, exercise: str) -> float | None:
    """Of the points for an exercise's values, where they are known apart from its code's."""
    summary = work.attempt.summary if work.attempt else None
    for each in summary.exercises if summary else ():
        if each.id == exercise and each.guessable:
            return 1 - each.guessed / each.guessable
        if each.id == exercise and each.max_score:
            return 1 - each.score / each.max_score
    return None


def _marked_for(work: Work) -> str:
    """The id whose questions the grader marked: the file's, if it is one of the student's own."""
    assert work.attempt and work.attempt.summary
    summary = work.attempt.summary
    own = {normal_id(each) for student in work.students for each in student.known_as}
    if normal_id(summary.declared_student) in own or "as_declared" in work.attempt.decided:
        return summary.declared_student
    return summary.student or summary.declared_student
