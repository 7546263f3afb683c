"""The answers that a marker goes through: one question's, from all of a class or a share of it."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from grader.classroom.answers import AnswerToMark
from grader.classroom.gradebook import ClassBook, Outline, Student, marks
from grader.classroom.gradebook.leases import Lease
from grader.classroom.spelling import folded
from grader.result import WrittenAnswer

MOST_PARTS = 50
# Comparing what two answers' code printed takes both results.
MOST_OUTPUTS_COMPARED = 100
_PARTS = "marking parts"


@dataclass(frozen=True)
class Share:
    """A section, or one of the equal parts into which staff split the class."""

    title: str
    students: list[Student]


@dataclass
class Question:
    """`total` counts the answers that have a mark or wait for one."""

    title: str
    max_score: float
    waiting: int = 0
    total: int = 0


def parts_of(book: ClassBook) -> int:
    return book.settings.recall(_PARTS, int) or 1


def split(book: ClassBook, parts: int, *, by: str) -> None:
    if parts != parts_of(book):
        book.settings.remember(_PARTS, parts)
        book.audit.log(by, "", "marking", f"parts of the class: {parts}")


def shares_of(book: ClassBook) -> dict[str, Share]:
    """By a key for addresses. The whole class has the empty one."""
    students, parts = book.students.all(), parts_of(book)
    shares = {"": Share("The whole class", students)}
    if len({each.section for each in students}) > 1:
        for each in sorted(students, key=lambda each: (not each.section, folded(each.section))):
            empty = Share(each.section or "No section", [])
            shares.setdefault(f"section-{each.section}", empty).students.append(each)
    # Students are dealt in the order in which they joined, so a latecomer moves nobody.
    for index in range(parts if parts > 1 else 0):
        shares[f"part-{index + 1}"] = Share(f"Part {index + 1} of {parts}", students[index::parts])
    return shares


def questions_of(answers: Iterable[AnswerToMark], outline: Outline) -> dict[str, Question]:
    """In the assignment's order."""
    by_exercise: dict[str, dict[str, Question]] = {part.id: {} for part in outline.exercises}
    titles = outline.titles
    for each in answers:
        asked = by_exercise.setdefault(each.exercise, {})
        if each.question not in asked:
            asked[each.question] = Question(titles.get(each.exercise, each.name), each.max_score)
        asked[each.question].waiting += each.is_waiting
        asked[each.question].total += each.is_waiting or bool(each.mark)
    for asked in by_exercise.values():
        for number, question in enumerate(asked.values() if len(asked) > 1 else (), 1):
            question.title += f", question {number}"
    return {key: question for asked in by_exercise.values() for key, question in asked.items()}


class Pile:
    """One question's answers, in an order that says nothing of the roster, like ones together.

    If the question `is_personal`, two texts are alike only when it was drawn for the same id.
    """

    def __init__(self, answers: Iterable[AnswerToMark], is_personal: bool) -> None:
        self.is_personal = is_personal
        self.answers = sorted(answers, key=self._place)

    def of(self, student: str | None) -> AnswerToMark | None:
        return next((each for each in self.answers if each.student.key == student), None)

    def next_free(self, after: AnswerToMark | None, taken: Iterable[Lease]) -> AnswerToMark | None:
        """The next that waits, round to the start, but for those like one that is `taken`."""
        held = (self.of(lease.student) for lease in taken)
        busy = {self._likeness(each) for each in held if each and each.is_waiting}
        free = [e for e in self.answers if e.is_waiting and self._likeness(e) not in busy]
        start = self._likeness(after) if after else b""
        return next((e for e in free if self._likeness(e) > start), free[0] if free else None)

    def following(self, after: AnswerToMark, among: Sequence[AnswerToMark]) -> AnswerToMark | None:
        return next((each for each in among if self._place(each) > self._place(after)), None)

    def like(self, answer: AnswerToMark) -> list[AnswerToMark]:
        """The other answers with the same text, to the same question."""
        likeness = self._likeness(answer)
        return [
            each
            for each in self.answers
            if each.digest == answer.digest != "" and self._likeness(each) == likeness
            if each.student.key != answer.student.key
        ]

    def twins(
        self, book: ClassBook, answer: AnswerToMark, written: WrittenAnswer
    ) -> list[AnswerToMark]:
        """The like answers that can be marked with this one: they have its mark, or none too."""
        same = [e for e in self.like(answer) if e.mark == answer.mark and (e.mark or e.is_waiting)]
        if not any(cell.is_code for cell in written.cells):
            return same
        # A digest leaves out indentation, and what the same code prints or draws from other work.
        return [e for e in same[:MOST_OUTPUTS_COMPARED] if e.read(book).cells == written.cells]

    def _likeness(self, answer: AnswerToMark) -> bytes:
        whose = (answer.asked_of or answer.student.key) if self.is_personal else ""
        return _hashed(f"{answer.question} {answer.digest} {answer.max_score} {whose}")

    def _place(self, answer: AnswerToMark) -> tuple[bytes, bytes]:
        return self._likeness(answer), _hashed(f"{answer.question} {answer.student.key}")


def mark_twins(
    book: ClassBook, pile: Pile, student: str, shown: Collection[str], seen: str, *, by: str
) -> tuple[list[str], int]:
    """Copy a student's mark to the twins that were `shown` with the stamp `seen`.

    Returns whose marks changed, and how many are left since their text or mark is no longer that.
    """
    first = pile.of(student)
    assert first and first.mark
    like = [each for each in pile.like(first) if each.student.key in shown]
    differing = [each for each in like if each.mark != first.mark]
    changed = [each.student.key for each in differing if marks.stamp(each.mark) == seen]
    marks.give(book, changed, first.mark, first.max_score, by=by)
    return changed, len(shown) - len(like) + len(differing) - len(changed)


def _hashed(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
