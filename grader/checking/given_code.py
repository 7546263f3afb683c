"""What of a student's file is not their work on one exercise: given code, and other answers."""

from __future__ import annotations

import ast
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from grader.course import Course, Exercise
from grader.course.material import BLANK_NOTEBOOK, working_files
from grader.course.starters import starter
from grader.errors import GraderError
from grader.reliance.code import Code, header
from grader.submission import Program, Statement, Unreadable, read_bytes, read_cells
from grader.submission.parsing import shape


class GivenCode:
    """It reads only files that ship, so the self-check sees the same."""

    def __init__(self, course: Course, exercise: Exercise) -> None:
        self._course, self._exercise = course, exercise

    def code_of(self, program: Program, skipped: Container[Statement] = ()) -> Code:
        """A program, with the material's modules that it can import."""
        return Code(replace(program, modules=self._program.modules | program.modules), skipped)

    def has(self, node: ast.AST, code: Code) -> bool:
        """Whether this node's line was given, in the definition where it now stands."""
        return _line_of(node, code) in self._lines

    @cached_property
    def names(self) -> set[str]:
        """The functions and classes that are given, in whole or as skeletons."""
        return {str(line[0]) for line in self._lines} - {""}

    @cached_property
    def other_answers(self) -> set[str]:
        """The names that the other exercises of its assignments ask for."""
        names = set[str]()
        for name in self._course.assignment_names:
            with suppress(GraderError):  # a broken assignment is reported when it is used
                exercises = self._course.assignment(name).exercises
                if any(each.id == self._exercise.id for each in exercises):
                    names |= {answer.name for each in exercises for answer in each.spec.answers}
        return names - {answer.name for answer in self._exercise.spec.answers}

    @cached_property
    def _program(self) -> Program:
        """The starter and the blank notebook, with the material's modules."""
        blank = read_cells([starter(self._exercise.spec)], [], BLANK_NOTEBOOK).program
        files = {n: p for n, p in working_files([self._exercise]).items() if n.endswith(".py")}
        if material := self._exercise.material:
            files[BLANK_NOTEBOOK] = material / BLANK_NOTEBOOK
        modules = {}
        for name, path in files.items():
            with suppress(OSError, Unreadable):
                modules[name] = read_bytes(name, path.read_bytes(), []).program.statements
        return Program((*blank.statements, *modules.pop(BLANK_NOTEBOOK, ())), modules)

    @cached_property
    def _lines(self) -> set[tuple[object, ...]]:
        code = Code(self._program)
        return {_line_of(each, code) for each in code.sites if isinstance(each, ast.stmt)}


def _line_of(node: ast.AST, code: Code) -> tuple[object, ...]:
    statement = next(each for each in (node, *code.ancestors(node)) if isinstance(each, ast.stmt))
    return code.owner(node), type(statement), *map(shape, header(statement))
