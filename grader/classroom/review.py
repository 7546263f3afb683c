"""Mark written answers through a sheet that goes out and comes back, one row an answer."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.gradebook import ClassBook, Mark, Student, marks
from grader.classroom.sheets import (
    as_text,
    number_text,
    parse_number,
    plain,
    read_sheet,
    to_csv,
    to_xlsx,
)
from grader.errors import GraderError
from grader.result import WrittenAnswer
from grader.workers.summary import text_digest

# A spreadsheet's cell holds 32,767 characters.
LONGEST_TEXT = 30_000
PROBLEMS_LISTED = 20
_WIDTHS = {"question": 22, "student": 14, "rubric": 50, "answer": 70, "comment": 40, "ref": 28}
_POINTS = re.compile(r"points(\d+)")


@dataclass(frozen=True)
class AnswerToMark:
    """One student's answer to one question."""

    student: Student
    exercise: str
    answer: WrittenAnswer
    mark: Mark | None

    @property
    def question(self) -> str:
        return f"{self.exercise}.{self.answer.name}"

    @property
    def criteria(self) -> int:
        return len(self.answer.rubric) or 1

    @property
    def ref(self) -> str:
        """Identifies the answer and its text, in a form that no spreadsheet takes for a number."""
        whose = hashlib.sha256(ascii([self.student.key, self.question]).encode()).hexdigest()[:12]
        return f"r{whose}-{text_digest(self.answer.content)}"


@dataclass
class RecordedMarks:
    """What a marked sheet did. The lists hold lines for the marker to read."""

    recorded: int = 0
    replaced: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)


def written_answers(book: ClassBook) -> Iterator[AnswerToMark]:
    """The written answers of the attempts that count, blank ones too."""
    for grade in book.grades():
        exercises = grade.summary.exercises if grade.summary else []
        if any(each.written for each in exercises):
            given = {(mark.exercise, mark.answer): mark for mark in grade.marks}
            for question, answer in book.written(grade.student.key).items():
                yield AnswerToMark(grade.student, question[0], answer, given.get(question))


def to_mark(
    book: ClassBook, questions: Sequence[str] = (), again: bool = False
) -> list[AnswerToMark]:
    """The answers by question, like ones side by side. `again` includes those already marked."""
    items = list(written_answers(book))
    known = list(dict.fromkeys(item.question for item in items))
    for question in questions:
        if not any(question in _names(item) for item in items):
            there = ", ".join(known) or "none"
            raise GraderError(f"No written question is {question!r}. There are: {there}.")
    chosen = [
        item
        for item in items
        if item.answer.status != "missing"
        and (again or not item.mark)
        and (not questions or _names(item) & set(questions))
    ]
    return sorted(chosen, key=lambda item: (known.index(item.question), plain(item.answer.text)))


def review_sheet(items: Sequence[AnswerToMark], xlsx: bool) -> bytes:
    most = max(item.criteria for item in items)
    points = [f"points {number}" for number in range(1, most + 1)]
    titles = ["question", "student", "rubric", "answer", *points, "comment", "ref"]
    rows = [titles]
    for item in items:
        text = _as_text(item.answer)
        if len(text) > LONGEST_TEXT:
            text = f"{text[:LONGEST_TEXT]} [The rest is in the student's report.]"
        given = [number_text(each) for each in item.mark.points] if item.mark else []
        given = (given + [""] * most)[:most]
        comment = item.mark.comment if item.mark else ""
        rows.append([item.question, item.student.label, _rubric(item), text, *given, comment])
        rows[-1].append(item.ref)
    if xlsx:
        return to_xlsx(rows, [_WIDTHS.get(title, 9) for title in titles])
    return to_csv([*map(as_text, row)] for row in rows)


def record_marks(book: ClassBook, path: Path, by: str) -> RecordedMarks:
    """Record a sheet's marks: all of them, or none if any row is wrong."""
    sheet = read_sheet(path, _is_title, "“ref” and “points 1”, as `grader review --out` writes")
    titles = [plain(title) for title in sheet.titles]
    for title in {"ref", "points1", *filter(_is_title, titles)}:
        if titles.count(title) != 1:
            raise sheet.error(sheet.header, f"there must be one column “{title}”.")
    marks_taken, problems = RecordedMarks(), []
    seen: dict[str, tuple[list[float], str]] = {}
    with book.database.transaction():
        items = {item.ref.partition("-")[0]: item for item in written_answers(book)}
        for index, cells in sheet.records():
            row = dict(zip(titles, cells))
            try:
                _take_row(book, row, items, seen, by, marks_taken)
            except GraderError as error:
                problems.append(f"\n  row {index + 1}: {error}")
        if problems:
            more = f"\n  and {len(problems) - PROBLEMS_LISTED} more"
            listed = "".join(problems[:PROBLEMS_LISTED]) + more * (len(problems) > PROBLEMS_LISTED)
            raise GraderError(f"Nothing was recorded. Correct {path}:{listed}")
    return marks_taken


def _take_row(
    book: ClassBook,
    row: dict[str, str],
    items: dict[str, AnswerToMark],
    seen: dict[str, tuple[list[float], str]],
    by: str,
    marks_taken: RecordedMarks,
) -> None:
    typed = {int(found[1]): text for key, text in row.items() if (found := _POINTS.fullmatch(key))}
    if not any(typed.values()) and not row.get("comment"):
        return
    ref = row["ref"].lower()
    item = items.get(ref.partition("-")[0])
    if item is None:
        raise GraderError(f"The ref “{row['ref']}” is no answer in this run.")
    who = f"{item.student.mention}, {item.question}"
    if ref != item.ref:
        marks_taken.outdated.append(who)
        return
    points, comment = _points(typed, item.criteria), _comment(row, item)
    if seen.setdefault(ref, (points, comment)) != (points, comment):
        raise GraderError("An earlier row marks the same answer differently.")
    if marks.mark(book, item.student.key, item.exercise, item.answer.name, points, comment, by=by):
        marks_taken.recorded += 1
        if item.mark:
            marks_taken.replaced.append(f"{who}: {sum(item.mark.points):g} -> {sum(points):g}")


def _points(typed: dict[int, str], criteria: int) -> list[float]:
    if extra := [number for number, text in typed.items() if text and number > criteria]:
        raise GraderError(f"This question has no criterion {extra[0]}.")
    points = []
    for number in range(1, criteria + 1):
        text = typed.get(number, "")
        value = parse_number(text)
        if value is None:
            found = f"“{text}”, which is not a number" if text else "empty. Write 0 for no points"
            raise GraderError(f"“points {number}” is {found}.")
        points.append(value)
    return points


def _comment(row: dict[str, str], item: AnswerToMark) -> str:
    old = item.mark.comment if item.mark else ""
    new = row.get("comment", old).replace("\r\n", "\n")
    return old if new == as_text(old) else new


def _as_text(answer: WrittenAnswer) -> str:
    """A sheet cannot show figures, so it says that there are some."""
    parts = []
    for cell in answer.cells:
        parts += [cell.source, cell.printed and f"[Output]\n{cell.printed}"]
    if figures := sum(len(cell.images) + cell.unshown for cell in answer.cells):
        parts.insert(0, f"[Figures: {figures}. They are in the student's report.]")
    return "\n\n".join(filter(None, parts)) or answer.text


def _rubric(item: AnswerToMark) -> str:
    criteria = [(each.text, each.points) for each in item.answer.rubric]
    lines = [
        f"{number}. {text} (0 to {points:g})"
        for number, (text, points) in enumerate(criteria or [("All", item.answer.max_score)], 1)
    ]
    return "\n".join([item.answer.prompt, *lines])


def _names(item: AnswerToMark) -> set[str]:
    return {item.question, item.exercise, item.answer.name}


def _is_title(text: str) -> bool:
    return plain(text) in _WIDTHS or bool(_POINTS.fullmatch(plain(text)))
