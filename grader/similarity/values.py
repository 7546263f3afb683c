"""Each student's answers that are plain values, beside the right ones for their own questions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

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
    solved: dict[tuple[str, int], Answers] = {}
    for work in works:
        summary = work.attempt.summary if work.attempt else None
        marks = (
            next((e for e in summary.exercises if e.id == exercise.id), None) if summary else None
        )
        if summary is None or marks is None:
            continue
        given = {name: work.values[name].plain for name in names if name in work.values}
        sheets.given[work] = given
        earned, most = (
            (marks.guessed, marks.guessable) if marks.guessable else (marks.score, marks.max_score)
        )
        # Working the answers out takes longer than all the rest, and full marks vouch for these.
        if earned >= most:
            sheets.right[work] = given
            continue
        editions = editions_for(exercise, work.stamp)
        student = _marked_for(work) if exercise.spec.personal else "anyone"
        if not given or not editions or not student:
            continue
        if (key := (student, editions[0])) not in solved:
            with edition(editions[0]):
                source = source_of(course, exercise, exercise.solution, student)
            solved[key] = {
                each.name: plain_value(source[each.value : each.end]) or ""
                for each in assignments(source, names)
            }
        sheets.right[work] = right = solved[key]
        sheets.wrong[work] = {
            name: value for name, value in given.items() if right.get(name) not in (None, "", value)
        }


def _marked_for(work: Work) -> str:
    """The id whose questions the grader marked: the file's, if it is one of the student's own."""
    assert work.attempt and work.attempt.summary
    summary = work.attempt.summary
    own = {normal_id(each) for student in work.students for each in student.known_as}
    if normal_id(summary.declared_student) in own or "as_declared" in work.attempt.decided:
        return summary.declared_student
    return summary.student or summary.declared_student
