"""Reads each student's counted attempt into a work. Nothing in it is run."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import PurePosixPath

from grader.classroom.gradebook import ClassBook, Student
from grader.classroom.reading import read_work
from grader.classroom.spelling import folded
from grader.course.identity import normal_id
from grader.similarity.answers import assignments, plain_value
from grader.similarity.handout import Handout
from grader.similarity.records import Piece, Span, Value, Work
from grader.submission.documents import Cell
from grader.submission.text_cells import HEADING

# Of one work, the characters that are compared: in its code, and in its text cells.
_ROOM = {True: 200_000, False: 100_000}
_AT_ONCE = 10
_PICTURE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")
_ID, _STAMP = "STUDENT_ID", "HANDOUT"
_QUOTED = re.compile(r"""["'](.*)["']""")


class Reader:
    """`unread` are the works in which nothing could be read, and `cut` those past the limit.

    `on_code` is given each work's code as soon as it is read.
    """

    def __init__(self, handout: Handout, on_code: Callable[[list[str]], None]) -> None:
        self._handout, self._on_code = handout, on_code
        self._given = {cell.source.strip() for cell in handout.cells} | {""}
        self._values = handout.values()
        self._not_code = handout.values(personal_only=True) | {_ID, _STAMP}
        self.written = {
            answer.name
            for exercise in handout.exercises
            for answer in exercise.spec.answers
            if answer.kind == "written"
        }
        self.unread: list[Work] = []
        self.cut: list[Work] = []

    def works_of(self, book: ClassBook, prefix: str = "", earlier: str = "") -> list[Work]:
        """A group's members who handed in the same file share one work."""
        works: dict[tuple[str, str], Work] = {}
        for grade in book.grades():
            student, attempt = grade.student, grade.attempt
            if attempt is None:
                continue
            team = f"group {student.group}" if student.group else f"student {student.key}"
            new = Work(f"{prefix}{attempt.id}", [], attempt, earlier, people={f"{prefix}/{team}"})
            works.setdefault((team, attempt.digest), new).students.append(student)
            for exercise in attempt.summary.exercises if attempt.summary else ():
                self.written.update(each.name for each in exercise.written)
        return [work for work, data in _contents(book, [*works.values()]) if self._read(work, data)]

    def _read(self, work: Work, content: bytes) -> bool:
        assert work.attempt
        files = [each for each in read_work(work.attempt.file, content).files if each.is_python]
        if not files:
            self.unread.append(work)
        room, seen = dict(_ROOM), set()
        for file in files:
            if len(files) > 1 and _is_the_courses(file.name, self._handout.modules):
                continue
            for cell in file.cells:
                if (source := cell.source.strip()) in seen or self._is_given(cell, source):
                    continue
                seen.add(source)
                text, left = _PICTURE.sub("…", cell.source), room[cell.is_code]
                if left > 0:
                    self.add(work, Piece(file.name, cell.number, text[:left], cell.is_code))
                room[cell.is_code] -= len(text)
        if min(room.values()) < 0:
            self.cut.append(work)
        self._on_code(work.code)
        return bool(files)

    def _is_given(self, cell: Cell, source: str) -> bool:
        if source in self._given:
            return True
        # The course may have reworded a statement since, so its heading is what tells it.
        is_statement = not cell.is_code and HEADING.match(source[:1000])
        return bool(is_statement) or self._handout.given.has(cell)

    def add(self, work: Work, piece: Piece) -> None:
        number, source = len(work.pieces), piece.source
        work.pieces.append(piece)
        if not piece.is_code:
            work.prose.append(Span(number, 0, len(source)))
            work.code.append("")
            return
        kept, at = [], 0
        for name, start, value, end in assignments(
            source, self._values | self._not_code | self.written
        ):
            span = Span(number, start, end)
            plain = None if name in self.written else plain_value(source[value:end])
            if name in self.written:
                work.prose.append(Span(number, value, end))
            elif name == _ID:
                work.id_line = span
            elif name == _STAMP and (stamp := _QUOTED.search(source[value:end][:2000])):
                work.stamp = stamp[1]
            elif plain:
                work.values[name] = Value(plain, span)
            else:
                work.values.pop(name, None)
            if name in self.written or (name in self._not_code and plain is not None):
                kept += [source[at:start], "\n" * source.count("\n", start, end)]
                at = end
        work.code.append("".join([*kept, source[at:]]))


def _contents(book: ClassBook, works: Sequence[Work]) -> Iterator[tuple[Work, bytes]]:
    """A few at a time: a query takes longer than reading a small file, and a file may be large."""
    for start in range(0, len(works), _AT_ONCE):
        some = {each: each.attempt.id for each in works[start : start + _AT_ONCE] if each.attempt}
        found = book.attempts.contents([*some.values()])
        yield from ((work, found.get(number, b"")) for work, number in some.items())


def _is_the_courses(file: str, modules: Collection[str]) -> bool:
    """A student who zips their whole folder hands in the course's own packages too."""
    path = PurePosixPath(file)
    # The last two are also natural names for a folder of one's own.
    packages = set(modules) - {"exercises", "grader"}
    return path.suffix == ".py" and not packages.isdisjoint([*path.parts[:-1], path.stem])


def recognise_returning(works: Sequence[Work], earlier: Sequence[Work]) -> None:
    """Gives an earlier work the people of this class who had a part in it. Theirs sort first."""
    known = defaultdict(list)
    for work in works:
        for student in work.students:
            for mark in _marks(student):
                known[mark].append((student, work))
    for old in earlier:
        for before in old.students:
            for mark in _marks(before):
                for student, work in known[mark]:
                    if _is_same_person(student, before):
                        old.people |= work.people


def _details(student: Student) -> tuple[str, str, str]:
    name = student.name if student.name != student.label else ""
    words = sorted(re.findall(r"\w+", folded(name)))
    return normal_id(student.student_id), student.email.casefold(), " ".join(words)


def _marks(student: Student) -> Iterator[str]:
    yield from filter(None, {*_details(student), normal_id(student.label)})


def _is_same_person(one: Student, other: Student) -> bool:
    """The surest detail that both classes have decides. Some LMSs number students afresh."""
    for first, second in zip(_details(one), _details(other)):
        if first and second:
            return first == second
    return normal_id(one.label) == normal_id(other.label)
