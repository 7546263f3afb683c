"""Mark written answers through a sheet that goes out and comes back, one row an answer."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from grader.classroom.answers import AnswerToMark, written_answers
from grader.classroom.gradebook import ClassBook, Mark, marks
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

# A spreadsheet's cell holds 32,767 characters.
LONGEST_TEXT = 30_000
PROBLEMS_LISTED = 20
_WIDTHS = {"question": 22, "student": 14, "rubric": 50, "answer": 70, "comment": 40, "ref": 28}
_POINTS = re.compile(r"points(\d+)")


@dataclass
class RecordedMarks:
    """What a marked sheet did. The lists hold lines for the marker to read."""

    recorded: int = 0
    replaced: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    moot: list[str] = field(default_factory=list)


def to_mark(
    book: ClassBook, questions: Sequence[str] = (), again: bool = False
) -> list[AnswerToMark]:
    """The answers, by question. `again` includes those already marked."""
    items = written_answers(book)
    known = list(dict.fromkeys(item.question for item in items))
    for question in questions:
        if not any(question in _names(item) for item in items):
            there = ", ".join(known) or "none"
            raise GraderError(f"No written question is {question!r}. There are: {there}.")
    chosen = [
        item
        for item in items
        if item.digest
        and (again or not item.mark)
        and (not questions or _names(item) & set(questions))
    ]
    return sorted(chosen, key=lambda item: known.index(item.question))


def review_sheet(book: ClassBook, items: Sequence[AnswerToMark], xlsx: bool) -> bytes:
    """Like answers stand side by side."""
    order = list(dict.fromkeys(item.question for item in items))
    result_of = lru_cache(maxsize=1)(book.results.find)
    by_attempt = sorted(items, key=lambda item: item.attempt.id)
    read = [(item, item.within(result_of(item.attempt.id))[1]) for item in by_attempt]
    read.sort(key=lambda pair: (order.index(pair[0].question), plain(pair[1].text)))
    most = max(len(written.rubric) or 1 for _item, written in read)
    points = [f"points {number}" for number in range(1, most + 1)]
    titles = ["question", "student", "rubric", "answer", *points, "comment", "ref"]
    rows = [titles]
    for item, written in read:
        text = _as_text(written)
        if len(text) > LONGEST_TEXT:
            text = f"{text[:LONGEST_TEXT]} [The rest is in the student's report.]"
        given = [number_text(each) for each in item.mark.points] if item.mark else []
        given = (given + [""] * most)[:most]
        comment = item.mark.comment if item.mark else ""
        rows.append([item.question, item.student.label, _rubric(written), text, *given, comment])
        rows[-1].append(f"{_whose(item)}-{item.digest}-{marks.stamp(item.mark)}")
    if xlsx:
        return to_xlsx(rows, [_WIDTHS.get(title, 9) for title in titles])
    return to_csv([*map(as_text, row)] for row in rows)


def record_marks(book: ClassBook, path: Path, by: str, replace: bool = False) -> RecordedMarks:
    """Record a sheet's marks: all of them, or none if any row is wrong.

    A mark that the sheet did not show stays, unless it is to `replace` those too.
    """
    sheet = read_sheet(path, _is_title, "“ref” and “points 1”, as `grader review --out` writes")
    titles = [plain(title) for title in sheet.titles]
    for title in {"ref", "points1", *filter(_is_title, titles)}:
        if titles.count(title) != 1:
            raise sheet.error(sheet.header, f"there must be one column “{title}”.")
    problems = []
    with book.database.transaction():
        setting = f"marks from {[by, str(path.resolve())]!a}"
        earlier = book.settings.recall(setting, dict[str, str]) or {}
        recording = _Recording(book, earlier, by, replace)
        for index, cells in sheet.records():
            try:
                recording.take(dict(zip(titles, cells)))
            except GraderError as error:
                problems.append(f"\n  row {index + 1}: {error}")
        if problems:
            more = f"\n  and {len(problems) - PROBLEMS_LISTED} more"
            listed = "".join(problems[:PROBLEMS_LISTED]) + more * (len(problems) > PROBLEMS_LISTED)
            raise GraderError(f"Nothing was recorded. Correct {path}:{listed}")
        book.settings.remember(setting, earlier)
    return recording.done


class _Recording:
    """`earlier` has the stamp of what this file last gave each ref, so that it can be corrected."""

    def __init__(self, book: ClassBook, earlier: dict[str, str], by: str, replace: bool) -> None:
        self.done = RecordedMarks()
        self._book, self._earlier, self._by, self._replace = book, earlier, by, replace
        self._items = {_whose(item): item for item in written_answers(book)}
        self._taken: dict[str, str] = {}

    def take(self, row: dict[str, str]) -> None:
        typed = {int(hit[1]): text for key, text in row.items() if (hit := _POINTS.fullmatch(key))}
        if not any(typed.values()) and not row.get("comment"):
            return
        ref = row["ref"].lower()
        whose, _dash, rest = ref.partition("-")
        digest, _dash, shown = rest.partition("-")
        item = self._items.get(whose)
        if item is None:
            raise GraderError(f"The ref “{row['ref']}” is no answer in this run.")
        who = f"{item.student.mention}, {item.question}"
        if digest != item.digest:
            self.done.outdated.append(who)
            return
        points = _points(typed, len(item.read(self._book).rubric) or 1)
        comment, old = _comment(row, item), item.mark
        stamp = marks.stamp_of(points, comment)
        if self._taken.setdefault(whose, stamp) != stamp:
            raise GraderError("An earlier row marks the same answer differently.")
        # The sheets of earlier releases do not say which mark they showed.
        seen = self._earlier.get(ref, shown or marks.UNMARKED)
        if old and marks.stamp(old) not in (seen, stamp):
            if seen in (stamp, marks.stamp_of(points, comment.removeprefix("'"))):
                return  # Nobody changed this row, so the newer mark is the one that is meant.
            if not self._replace:
                self.done.conflicts.append(f"{who}: {self._conflict(item, old, points)}")
                return
        self._earlier[ref] = stamp
        key = item.student.key
        if marks.mark(self._book, key, item.exercise, item.name, points, comment, by=self._by):
            self.done.recorded += 1
            if item.is_moot:
                self.done.moot.append(who)
            if old:
                self.done.replaced.append(f"{who}: {sum(old.points):g} -> {sum(points):g}")

    def _conflict(self, item: AnswerToMark, old: Mark, points: Sequence[float]) -> str:
        said = f" (“{' '.join(old.comment.split())}”)" if old.comment else ""
        author = marks.Authors(self._book, item.student.key).name(item.student.key, old)
        return f"{author} gave {sum(old.points):g}{said}, and the sheet has {sum(points):g}"


def _whose(item: AnswerToMark) -> str:
    """Identifies the answer, in a form that no spreadsheet takes for a number."""
    return "r" + hashlib.sha256(ascii([item.student.key, item.question]).encode()).hexdigest()[:12]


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


def _rubric(answer: WrittenAnswer) -> str:
    criteria = [(each.text, each.points) for each in answer.rubric]
    lines = [
        f"{number}. {text} (0 to {points:g})"
        for number, (text, points) in enumerate(criteria or [("All", answer.max_score)], 1)
    ]
    return "\n".join([answer.prompt, *lines])


def _names(item: AnswerToMark) -> set[str]:
    return {item.question, item.exercise, item.name}


def _is_title(text: str) -> bool:
    return plain(text) in _WIDTHS or bool(_POINTS.fullmatch(plain(text)))
