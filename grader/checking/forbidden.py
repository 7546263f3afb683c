"""Holds answers to their spec's `forbidden`: one that relies on a barred name earns nothing."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from grader.checking.excerpts import suspect_at
from grader.checking.failures import Failure, Mistake
from grader.checking.given_code import GivenCode
from grader.course import Course, Exercise
from grader.course.starters import starter
from grader.i18n import translator
from grader.reliance.barred import BarredNames
from grader.reliance.code import Code, Definition, Function, spelling
from grader.reliance.meanings import Meanings
from grader.reliance.reach import Reach
from grader.result import Error, Suspect
from grader.submission import Statement, Submission
from grader.submission.notes import where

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
    """What one exercise bars."""

    def __init__(self, course: Course, exercise: Exercise) -> None:
        self._exercise, self._given = exercise, GivenCode(course, exercise)
        self._answers = [each.name for each in exercise.spec.answers if each.kind != "written"]
        self._barred = BarredNames(exercise.spec.forbidden)

    def breaches(self, submission: Submission, skipped: Container[Statement] = ()) -> Breaches:
        if not self._exercise.spec.forbidden:
            return Breaches()
        code = self._given.code_of(submission.program, skipped)
        present = (name for name in self._answers if name not in submission.absent)
        uses = {name: found for name in present if (found := list(self._uses(name, code)))}
        return Breaches(uses, self._answers, submission.file)

    def _uses(self, answer: str, code: Code) -> Iterator[Use]:
        every = {*self._answers, *self._given.other_answers}

        @cache
        def of_other_answers() -> set[str]:
            plain = Meanings(code)
            reached = (node for name in every - {answer} for node in Reach(plain).of(name))
            return set(map(code.owner, reached))

        def is_shared(member: ast.AST) -> bool:
            """Whether its class is given, or another answer's, so that a check may have one."""
            return code.owner(member) in every | self._given.names | of_other_answers()

        def is_apart(name: str, binding: ast.AST) -> bool:
            """Another exercise's value is data. Its code may be used if the statement names it."""
            if name not in self._given.other_answers:
                return False
            kinds = meanings.of(binding)
            return name in self._words or not any(
                isinstance(k, Function | Definition) for k in kinds
            )

        meanings = Meanings(code, self._answers, is_shared, self._barred.modules)
        for node in Reach(meanings, is_apart, self._words).of(answer):
            entry = self._barred.used_by(node, meanings) or self._barred_helper(node, meanings)
            if entry and not self._given.has(node, code):
                yield Use(entry, code.sites[node].statement, code.sites[node].line)

    def _barred_helper(self, node: ast.AST, meanings: Meanings) -> str | None:
        """The list may also name a function or a class that the instructor gave."""
        for each in meanings.of(node) if spelling(node) and self._barred_helpers else ():
            if isinstance(each, Definition) and each.name in self._barred_helpers:
                return each.name if self._given.has(each.body[-1], meanings.code) else None
        return None

    @cached_property
    def _barred_helpers(self) -> set[str]:
        listed = self._given.names.intersection(self._exercise.spec.forbidden)
        return listed - {*self._answers, *self._given.other_answers}

    @cached_property
    def _words(self) -> set[str]:
        return set(re.findall(r"\w+", f"{self._exercise.statement} {starter(self._exercise.spec)}"))
