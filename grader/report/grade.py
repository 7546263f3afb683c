"""What a report opens with: the grade that counts, or why there is none yet."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from grader.i18n import language, number, translator
from grader.result import Flag, OverallGrade, Result

_ = translator(__file__)


class Flagged(Protocol):
    """A result, or its summary."""

    declared_student: str
    lacking: list[str]
    wasm_lacks: list[str]

    @property
    def student(self) -> str | None: ...


def unlisted_packages(about: Flagged) -> list[str]:
    """What the work lacks because the course does not offer it."""
    return [each for each in about.lacking if each not in about.wasm_lacks and " " not in each]


def overall_grade(result: Result) -> OverallGrade:
    """Returns the result's grade, or works one out where no gradebook has added it."""
    if result.grade:
        return result.grade
    exercises = {e.id: (e.score, e.max_score + e.written_points) for e in result.exercises}
    maximum = round(result.max_score + sum(e.written_points for e in result.exercises), 4)
    with language(result.lang):
        if held := [advice(flag, result) for flag in result.doubts]:
            return OverallGrade(None, maximum, held, exercises=exercises)
        written = [answer for exercise in result.exercises for answer in exercise.written]
        unmarked = [answer.max_score for answer in written if answer.status == "awaiting_review"]
        is_withheld = any(exercise.status == "withheld" for exercise in result.exercises)
        return OverallGrade(
            result.score, maximum, [], [], [*pending(unmarked, is_withheld)], exercises
        )


def pending(unmarked: list[float], is_withheld: bool) -> Iterator[str]:
    """Why the score may still change. `unmarked` has what each waiting answer is worth."""
    if unmarked:
        yield _.plural(
            "{count} written answer is not marked yet. Its maximum is {points}.",
            "{count} written answers are not marked yet. Their maximum is {points} in all.",
            len(unmarked),
            points=number(sum(unmarked), 2),
        )
    if is_withheld:
        yield _(
            "You changed answers that had been marked once. The new ones count, but you see the "
            "points of the first ones until your instructor publishes the answers."
        )


def both_scores(result: Result) -> list[str]:
    """Tells staff the score for each id, when the file gives another than the student's."""
    if not result.as_declared:
        return []
    return [
        f"The checks give {result.score:g} for {result.student}, who handed in, and "
        f"{result.for_declared_id().score:g} for {result.declared_student}, the id in the file."
    ]


def advice(flag: Flag, about: Flagged) -> str:
    """What the student should do about a flag."""
    declared, given = about.declared_student, about.student
    match flag:
        case "id_mismatch":
            return _(
                "Your file gives the id {declared}, but it was handed in as {given}. Set "
                "STUDENT_ID to {given}, answer the personal questions that you then see, and hand "
                "in again. If it was only a typing mistake, ask your instructor to accept your "
                "answers as they are.",
                declared=declared,
                given=given,
            )
        case "id_missing" if given:
            return _(
                "STUDENT_ID is empty. Your personal answers were marked for the id {id}.",
                id=given,
            )
        case "id_missing":
            return _(
                "STUDENT_ID is empty, so we cannot tell which personal questions are yours. "
                "Fill it in, and hand in again."
            )
        case "missing_package" if about.wasm_lacks and not unlisted_packages(about):
            return _(
                "An answer could not be checked, because the computer that graded it lacks "
                "something that the course allows. You have nothing to change. Your instructor "
                "can grade it in another way."
            )
        case "missing_package":
            return _(
                "An answer needs a library or a file that the grader does not have. If it is a "
                "file of yours, hand in a zip that holds it. Otherwise do without it, or ask your "
                "instructor to add it."
            )
        case "newer_python":
            return _(
                "An answer needs a newer Python than the grader's. Write that code in the older "
                "way and hand in again, or tell your instructor."
            )
        case "other_edition":
            return _(
                "Your file comes from a handout with other personal questions than the grader's. "
                "Tell your instructor. If there is a newer handout, move your work into it, "
                "answer its personal questions, and hand in again."
            )
    return _(
        "This file holds no answers to this assignment: it may be the blank handout, or the work "
        "for another one. It replaces no earlier grade. Save your work, and hand in that file."
    )
