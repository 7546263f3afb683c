"""A class's written answers and their marks. Listing them unpacks no result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.gradebook import Attempt, ClassBook, Mark, Student, marks
from grader.errors import GraderError
from grader.result import ExerciseResult, Result, WrittenAnswer


@dataclass(frozen=True, slots=True)
class AnswerToMark:
    """One student's answer to one question, in the attempt that counts.

    `digest` identifies its text, and is empty if it is blank. It `is_moot` if staff have set the
    whole grade.
    """

    student: Student
    attempt: Attempt
    exercise: str
    name: str
    digest: str
    max_score: float
    mark: Mark | None
    is_moot: bool

    @property
    def question(self) -> str:
        return f"{self.exercise}.{self.name}"

    @property
    def is_waiting(self) -> bool:
        return bool(self.digest) and not self.mark and not self.is_moot

    @property
    def asked_of(self) -> str:
        """The id that picked this student's personal questions, if it is known."""
        summary = self.attempt.summary
        return (summary.student or summary.declared_student) if summary else ""

    def within(self, result: Result | None) -> tuple[ExerciseResult, WrittenAnswer]:
        """Its exercise and its text, from its attempt's result."""
        for exercise in result.exercises if result else ():
            for written in exercise.written:
                if (exercise.id, written.name) == (self.exercise, self.name):
                    return exercise, written
        raise GraderError("This work has just been graded again. Try once more.")

    def read(self, book: ClassBook) -> WrittenAnswer:
        return self.within(book.results.find(self.attempt.id))[1]


def written_answers(
    book: ClassBook, students: Sequence[Student] | None = None
) -> list[AnswerToMark]:
    """Blank ones too, a student's in the assignment's order."""
    with book.database.reading():
        given = marks.stored(book, None if students is None else [s.key for s in students])
        return [
            AnswerToMark(
                grade.student,
                grade.attempt,
                exercise.id,
                each.name,
                each.digest,
                each.max_score,
                given.get((grade.student.key, exercise.id, each.name, each.digest)),
                grade.is_set_by_staff,
            )
            for grade in book.grades(students)
            if grade.attempt and grade.summary
            for exercise in grade.summary.exercises
            for each in exercise.written
        ]
