"""Finds the points that were lost to a library or a Python that the grader does not have."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Container, Iterator, Sequence
from typing import NamedTuple

from grader.checking.newer_python import Version, needed_by
from grader.i18n import translator
from grader.result import Flag
from grader.sandbox.loading import undefined_name
from grader.sandbox.records import Fault, Skipped
from grader.submission import COURSE_MODULES, Broken, Statement, Submission
from grader.submission.effects import ANY_NAME, Scope
from grader.submission.notes import where

_ = translator(__file__)

_IMPORT = re.compile(r"(import|from) ")
# How a fallback such as `numpy = None`, or a module that lacks a newer function, shows.
_OF_A_FALLBACK = re.compile(r"'NoneType' object|module '")


class Lack(NamedTuple):
    """`what` is a package's name, or `Python 3.12`."""

    flag: Flag
    what: str
    place: Statement | Broken


class Offer(NamedTuple):
    """What student code can count on."""

    importable: Container[str]
    python: Version

    def lacks(self, submission: Submission, answers: Collection[str]) -> list[Lack]:
        """What the code of these answers asks for in vain, whether or not that does harm."""
        program = submission.program
        own = {re.split(r"[./]", name)[0] for name in (*program.modules, *program.files)}
        found = []
        for statement in sorted(submission.relied_on_by(answers), key=Statement.position):
            for package in _imported(statement.source):
                if package not in self.importable and package not in {*own, *COURSE_MODULES}:
                    found.append(Lack("missing_package", package, statement))
            found += self._newer(statement.source, statement)
        for error in submission.syntax_errors:
            found += self._newer(error.statement, error) if {*answers} & {*error.names} else ()
        return found

    def too_new(self, submission: Submission, answers: Collection[str]) -> list[Lack]:
        """What runs on the student's own Python, has no fallback, and will not on the grader's."""
        lacks = (each for each in self.lacks(submission, answers) if each.flag == "newer_python")
        return [each for each in lacks if not each.place.source.startswith(("try:", "if sys."))]

    def _newer(self, source: str, place: Statement | Broken) -> Iterator[Lack]:
        if (version := needed_by(source)) > self.python:
            yield Lack("newer_python", "Python {}.{}".format(*version), place)

    def explain(self, lack: Lack, file: str) -> str:
        if lack.flag == "newer_python":
            return _(
                "Your code needs {needed} ({where}), but the grader runs Python {version}.",
                needed=lack.what,
                where=where(lack.place, file),
                version="{}.{}".format(*self.python),
            )
        return _(
            "You import {package} ({where}), which is neither a library that the grader has nor "
            "a file that you handed in.",
            package=lack.what,
            where=where(lack.place, file),
        )


def costly(
    lacks: Sequence[Lack],
    submission: Submission,
    answers: Collection[str],
    skipped: Sequence[Skipped],
    faults: Sequence[Fault],
) -> list[Lack]:
    """Those that may explain why these answers lost points. `faults` are those of the calls.

    An import that failed proves nothing by itself: the answer may only draw with it, on request.
    """
    relied_on = submission.relied_on_by(answers)
    failed = [each for each in skipped if each.statement in relied_on]
    faults = [*faults, *(each.fault for each in failed if not _IMPORT.match(each.statement.source))]
    broken = [lack for lack in lacks if isinstance(lack.place, Broken)]
    suspects = [lack for lack in lacks if isinstance(lack.place, Statement)]
    unbound = {name for lack in suspects for name in getattr(lack.place, "binds", ())}
    is_felt = any(
        fault.type_name in ("ImportError", "ModuleNotFoundError")
        or (fault.type_name in ("AttributeError", "TypeError") and _OF_A_FALLBACK.match(fault.text))
        or ((name := undefined_name(fault)) and unbound & {name, ANY_NAME})
        for fault in faults
    )
    return [*(suspects if is_felt else ()), *broken]


def _imported(source: str) -> Iterator[str]:
    for node in Scope(ast.parse(source).body).imports if "import" in source else ():
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif node.module and not node.level:
            yield node.module.partition(".")[0]
