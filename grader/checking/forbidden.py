"""Holds answers to their spec's `forbidden`: one that relies on a barred name earns nothing."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from grader.checking.excerpts import suspect_at
from grader.checking.failures import Failure, Mistake
from grader.course import Course, Exercise
from grader.course.material import BLANK_NOTEBOOK, working_files
from grader.course.starters import starter
from grader.errors import GraderError
from grader.i18n import translator
from grader.reliance.barred import BarredNames
from grader.reliance.code import Code, Definition, Function, header, spelling
from grader.reliance.meanings import Meanings
from grader.reliance.reach import Reach
from grader.result import Error, Suspect
from grader.submission import Program, Statement, Submission, Unreadable, read_bytes, read_cells
from grader.submission.notes import where
from grader.submission.parsing import shape

_ = translator(__file__)

_MOST_LINES = 5
FORBIDDEN = Mistake(
    "forbidden",
    _.lazy("Your answer uses something that this exercise does not allow"),
    _.lazy("It does the work that you are asked to do, so the answer earns no points."),
    _.lazy("Which steps does it take for you, and how would you write them yourself?"),
)


class Use(NamedTuple):
    """A line at which an answer's code uses an entry of `forbidden`."""

    entry: str
    statement: Statement
    line: int

    @property
    def suspect(self) -> Suspect:
        message = _("This line uses {name}, which this exercise does not allow.", name=self.entry)
        return suspect_at(self.statement, self.line, False, message)


class BarredAnswer(Failure):
    """Takes the place of whatever a check made of an answer that breaks the rule."""

    is_about_form = True


@dataclass(frozen=True)
class Breaches:
    """The barred lines of each answer that has some. `answers` are all the exercise's."""

    uses: Mapping[str, Sequence[Use]] = field(default_factory=dict)
    answers: Collection[str] = ()
    file: str = ""

    def failure(self, looked_at: Collection[str]) -> Failure | None:
        """A check that names no answer reaches them through other code, so it may use any."""
        names = [name for name in self.answers if name in looked_at] or self.answers
        if not (name := next(filter(self.uses.get, names), None)):
            return None
        use = self.uses[name][0]
        message = _(
            "{answer} relies on {name} ({where}), which this exercise does not allow.",
            answer=name,
            name=use.entry,
            where=where(use.statement._replace(line=use.line), self.file),
        )
        frames = [each for each in use.suspect.code if each.line == use.line]
        return BarredAnswer(message, mistake=FORBIDDEN, error=Error("", frames=frames))

    @property
    def suspects(self) -> list[Suspect]:
        lines = {(use.statement, use.line): use for each in self.uses.values() for use in each}
        return [use.suspect for use in lines.values()][:_MOST_LINES]


class Rules:
    """What one exercise bars. It reads only files that ship, so the self-check rules alike."""

    def __init__(self, course: Course, exercise: Exercise) -> None:
        self._course, self._exercise = course, exercise
        self._answers = [each.name for each in exercise.spec.answers if each.kind != "written"]
        self.barred = BarredNames(exercise.spec.forbidden)

    def breaches(self, submission: Submission, skipped: Container[Statement] = ()) -> Breaches:
        if not self._exercise.spec.forbidden:
            return Breaches()
        program = submission.program
        code = Code(replace(program, modules=self._given.modules | program.modules), skipped)
        uses = {
            name: list(self._uses(name, code))
            for name in self._answers
            if name not in submission.absent
        }
        return Breaches(
            {n: each for n, each in uses.items() if each}, self._answers, submission.file
        )

    def _uses(self, answer: str, code: Code) -> Iterator[Use]:
        others = {*self._answers, *self._other_answers} - {answer}
        theirs: set[ast.AST] = set()

        def is_shared(member: ast.AST) -> bool:
            """Whether its class is given, or another answer's, so that a check may have one."""
            if not theirs:
                plain = Meanings(code, (), lambda _member: True, ())
                for name in others:
                    reached = Reach(plain, lambda _binding: False, ()).of(name)
                    theirs.update(_outermost(each, code) for each in reached)
            owner = _outermost(member, code)
            return owner in theirs or _owner(member, code) in {*self._given_names, *others, answer}

        def is_apart(binding: ast.AST) -> bool:
            """Another exercise's value is data. Its code may be used if the statement names it."""
            name = _name_of(binding)
            if name not in self._other_answers or code.sites[binding].scope.outer:
                return False
            is_code = any(
                isinstance(each, Function | ast.ClassDef) for each in meanings.of(binding)
            )
            return name in self._words or not is_code

        meanings = Meanings(code, self._answers, is_shared, self.barred.modules)
        for node in Reach(meanings, is_apart, self._words).of(answer):
            entry = self.barred.used_by(node, meanings) or self._barred_helper(node, meanings)
            if entry and _line_of(node, code) not in self._given_lines:
                yield Use(entry, code.sites[node].statement, code.sites[node].line)

    def _barred_helper(self, node: ast.AST, meanings: Meanings) -> str | None:
        """The list may also name a function or a class that the instructor gave."""
        if not spelling(node) or not self._barred_helpers:
            return None
        for each in meanings.of(node):
            if isinstance(each, Definition) and each.name in self._barred_helpers:
                return (
                    each.name
                    if _line_of(each.body[-1], meanings.code) in self._given_lines
                    else None
                )
        return None

    @cached_property
    def _barred_helpers(self) -> set[str]:
        listed = self._given_names.intersection(self._exercise.spec.forbidden)
        return listed - {*self._answers, *self._other_answers}

    @cached_property
    def _other_answers(self) -> set[str]:
        names = set[str]()
        for name in self._course.assignment_names:
            with suppress(GraderError):  # a broken assignment is reported when it is used
                exercises = self._course.assignment(name).exercises
                if any(each.id == self._exercise.id for each in exercises):
                    names |= {answer.name for each in exercises for answer in each.spec.answers}
        return names.difference(self._answers)

    @cached_property
    def _words(self) -> set[str]:
        return set(re.findall(r"\w+", f"{self._exercise.statement} {starter(self._exercise.spec)}"))

    @cached_property
    def _given(self) -> Program:
        """The starter and the blank notebook, with the material's modules."""
        statements = read_cells(
            [starter(self._exercise.spec)], [], BLANK_NOTEBOOK
        ).program.statements
        files = {n: p for n, p in working_files([self._exercise]).items() if n.endswith(".py")}
        if material := self._exercise.material:
            files[BLANK_NOTEBOOK] = material / BLANK_NOTEBOOK
        modules = {}
        for name, path in files.items():
            with suppress(OSError, Unreadable):
                modules[name] = read_bytes(name, path.read_bytes(), []).program.statements
        return Program((*statements, *modules.pop(BLANK_NOTEBOOK, ())), modules)

    @cached_property
    def _given_lines(self) -> set[tuple[object, ...]]:
        code = Code(self._given)
        return {_line_of(each, code) for each in code.sites if isinstance(each, ast.stmt)}

    @cached_property
    def _given_names(self) -> set[str]:
        return {str(line[0]) for line in self._given_lines} - {""}


def _line_of(node: ast.AST, code: Code) -> tuple[object, ...]:
    """The statement that has this node, as it reads, and the definition that it stands in."""
    statement = next(e for e in (node, *code.ancestors(node)) if isinstance(e, ast.stmt))
    return _owner(node, code), type(statement), *map(shape, header(statement))


def _outermost(node: ast.AST, code: Code) -> ast.AST:
    return [node, *code.ancestors(node)][-1]


def _owner(node: ast.AST, code: Code) -> str:
    outermost = _outermost(node, code)
    return outermost.name if isinstance(outermost, Definition) else ""


def _name_of(binding: ast.AST) -> str:
    return getattr(binding, "name", None) or spelling(binding)
