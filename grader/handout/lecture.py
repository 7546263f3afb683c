"""An instructor's blank notebook, cut down to the questions that an assignment picks from it."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from grader.course import Course, Exercise
from grader.course.files import read_text
from grader.course.material import blank_notebook, working_files
from grader.errors import GraderError
from grader.notebooks import Cell
from grader.submission import documents
from grader.submission.effects import ANY_NAME, Scope
from grader.submission.limits import Allowance
from grader.submission.parsing import Piece, parse

_REPLACING = (ast.Assign, ast.AnnAssign, ast.FunctionDef, ast.ClassDef)


class Lecture:
    """`cells` are those to hand out. `unmarked` are the other questions that had to stay too."""

    def __init__(self, path: Path, exercises: Sequence[Exercise]) -> None:
        self.exercises = {each.id: each for each in exercises if blank_notebook(each) == path}
        self._course = Course(path.parents[2])
        every = _read(path)
        for lost in sorted(self.exercises.keys() - set(map(question_of, every))):
            raise GraderError(
                f"No cell of {path} belongs to {lost}. Import the notebook again, or take "
                f'"material" out of {self.exercises[lost].folder / "spec.json"}.'
            )
        self._scopes = [_scope(cell["source"] * (cell["cell_type"] == "code")) for cell in every]
        self.unmarked: set[str] = set()
        self.cells = self._kept(every)

    def names(self) -> set[str]:
        """The global names that the notebook may define."""
        names = {name for scope in self._scopes for name in scope.now.binds}
        for name, path in (
            working_files(self.exercises.values()).items() if ANY_NAME in names else ()
        ):
            if name.endswith(".py"):
                names |= set(re.findall(r"(?m)^(?:def |class )?(\w+)", path.read_text("latin-1")))
        return names

    def _kept(self, cells: list[Cell]) -> list[Cell]:
        """Walks up the notebook. Another question's cell stays only if one below it needs it."""
        kept: list[Cell] = []
        needed: set[str] = set()
        for cell, scope in zip(reversed(cells), reversed(self._scopes)):
            question, is_answer = question_of(cell), role_of(cell) in ("answer", "written")
            defines = scope.now.binds | (self._answers(question) if is_answer else set())
            if question and question not in {*self.exercises, *self.unmarked}:
                if role_of(cell) == "test" or needed.isdisjoint(defines | scope.now.stores):
                    continue
                if is_answer:
                    self.unmarked.add(question)
                    return self._kept(cells)
            reads = scope.now.reads | scope.later.reads
            needed |= self._used_by_solution(question) if is_answer else set()
            needed = (needed | reads) - (defines - scope.now.stores)
            kept.append(cell)
        return kept[::-1]

    def _answers(self, question: str) -> set[str]:
        if question not in self._course.exercise_ids:
            return set()
        return {answer.name for answer in self._course.exercise(question).spec.answers}

    def _used_by_solution(self, question: str) -> set[str]:
        """A skeleton does not show which earlier answers it is meant to call."""
        if question not in self._course.exercise_ids:
            return set()
        exercise = self._course.exercise(question)
        pieces = _pieces("".join(map(read_text, exercise.solutions("solution.py"))))
        checks = "\n".join(map(read_text, exercise.folder.glob("*checks.py")))
        return _read_for(self._answers(question) | set(re.findall(r"\w+", checks)), pieces)


def _read_for(names: set[str], pieces: Sequence[Piece]) -> set[str]:
    """What is read to give `names` their last values. A value that was replaced needs nothing."""
    reads, in_functions = set[str](), set[str]()
    while True:
        live, known = names | in_functions, len(in_functions)
        for piece in reversed(pieces):
            now, later = piece.scope.now, piece.scope.later
            if live & (now.binds | now.stores | now.fills | now.alters):
                live -= now.binds if isinstance(piece.node, _REPLACING) else set()
                live |= now.reads | later.reads
                reads |= now.reads
                in_functions |= later.reads
        if len(in_functions) == known:  # a function may read what is defined below it
            return reads | in_functions


def lectures_of(exercises: Sequence[Exercise]) -> list[Lecture]:
    paths = dict.fromkeys(map(blank_notebook, exercises))
    return [Lecture(path, exercises) for path in paths if path]


def question_of(cell: Cell) -> str:
    return str(cell["metadata"].get("grader", {}).get("exercise", ""))


def role_of(cell: Cell) -> str:
    return str(cell["metadata"].get("grader", {}).get("role", ""))


def _read(path: Path) -> list[Cell]:
    text = read_text(path)
    with suppress(Exception):  # nbformat's errors share no base class.
        return list(import_module("nbformat").reads(text, as_version=4).cells)
    raise GraderError(f"{path} is not a notebook that can be read. Import it again, or mend it.")


def _scope(source: str) -> Scope:
    return Scope(piece.node for piece in _pieces(source))


def _pieces(source: str) -> list[Piece]:
    document = documents.Document("", (documents.Cell(1, documents.clean_text(source)),), True)
    return parse(document, {}, Allowance("")).pieces
