"""Finds the points that were lost to a library or a Python that the grader does not have."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Collection, Container, Iterator, Sequence
from typing import NamedTuple

from grader.checking.newer_python import NEWER_METHODS, Version, needed_by
from grader.checking.wasm_lacks import LARGE_SIZES, LONG_CHAINS, NATIVE_PYTHON, THREADS, TIME_ZONES
from grader.i18n import translator
from grader.result import Flag
from grader.sandbox.records import Fault, Skipped
from grader.submission import COURSE_MODULES, BrokenStatement, Statement, Submission
from grader.submission.effects import ANY_NAME, Scope
from grader.submission.newer_syntax import text_of, tree_of
from grader.submission.notes import where
from grader.submission.parsing import Place

_ = translator(__file__)

_IMPORT_ERRORS = ("ImportError", "ModuleNotFoundError")
_ONLY_ON_WINDOWS = {"msvcrt", "winreg", "winsound"}
# How a fallback such as `numpy = None`, or a module that lacks a newer function, shows.
_OF_A_FALLBACK = re.compile(r"'NoneType' object|module '")


class MissingDependency(NamedTuple):
    """A package or a version of Python that a statement needs and the grader does not have.

    `what` is the package's name, or `Python 3.12`. It always comes from the student's text,
    or else from a fixed list. If it `is_of_wasm`, the course allows it and only WebAssembly lacks
    it. It has no `place` if a check needed it.
    """

    flag: Flag
    what: str
    place: Statement | BrokenStatement | Place | None
    is_of_wasm: bool = False


class Environment(NamedTuple):
    """The version of Python that student code gets, and the libraries beyond the standard one.

    Code that needs a later version gets the `newest`, which may lack the course's `packages`.
    """

    libraries: Container[str]
    python: Version
    newest: Version
    packages: Container[str] = ()

    def for_answers(self, submission: Submission, answers: Collection[str]) -> Environment:
        """What the self-check can count on the grader to give these answers."""
        imports = _libraries(submission, [*submission.relied_on_by(answers)])
        has_packages = any(each.what in self.packages for each in imports)
        return self if has_packages else self._replace(python=self.newest)

    def behind_lost_points(
        self,
        submission: Submission,
        answers: Collection[str],
        skipped: Sequence[Skipped],
        faults: Sequence[Fault],
    ) -> list[MissingDependency]:
        """Finds the missing dependencies that may explain why these answers lost points.

        `faults` are those of the calls. An import that failed proves nothing by itself: the answer
        may only draw with it.
        """
        code = sorted(submission.relied_on_by(answers), key=Statement.position)
        failed = {each.statement: each.fault for each in skipped if not is_import(each.statement)}
        faults = [*faults, *(failed[each] for each in code if each in failed)]
        imports = list(_libraries(submission, code))
        found = [each for each in imports if each.what not in self.libraries]
        found += self._too_new_in(code)
        unbound = {name for each in found for name in getattr(each.place, "binds", ())}
        if not any(_shows_missing_code(fault, unbound) for fault in faults):
            missing = {each.what for each in found} | unbound
            found = found if any(_hides_errors(each, missing) for each in code) else []
        if not found and any(map(_needs_more_of_a_library, faults)):
            found = imports[:1]
        for text in {fault.text for fault in faults} & NEWER_METHODS.keys():
            for user in (each for each in code if text.split("'")[-2] in each.source):
                found += self._newer(NEWER_METHODS[text], user)
        for error in submission.syntax_errors:
            if set(answers).intersection(error.names) and needed_by(error.statement) > self.newest:
                found += self._newer(needed_by(error.statement), error)
        return found

    def too_new(self, submission: Submission, answers: Collection[str]) -> list[MissingDependency]:
        """Finds code that needs a newer Python than this one, and has no fallback."""
        code = sorted(submission.relied_on_by(answers), key=Statement.position)
        code = [each for each in code if not each.source.startswith(("try:", "if sys."))]
        return self.for_answers(submission, answers)._too_new_in(code)

    def explain(self, dependency: MissingDependency, file: str) -> str:
        if dependency.is_of_wasm or not dependency.place:
            return _explain_wasm(dependency, file)
        if dependency.flag == "newer_python":
            return _(
                "Your code needs {needed} ({where}), but the grader runs Python {version}.",
                needed=dependency.what,
                where=where(dependency.place, file),
                version="{}.{}".format(*self.python),
            )
        if dependency.what in self.libraries:
            return _(
                "Your code needs a part of {package} ({where}) that the grader does not have.",
                package=dependency.what,
                where=where(dependency.place, file),
            )
        return _(
            "You import {package} ({where}), which is neither a library that the grader has nor "
            "a file that you handed in.",
            package=dependency.what,
            where=where(dependency.place, file),
        )

    def _too_new_in(self, code: Sequence[Statement]) -> list[MissingDependency]:
        return [found for each in code for found in self._newer(needed_by(each.source), each)]

    def _newer(
        self, version: Version, place: Statement | BrokenStatement
    ) -> Iterator[MissingDependency]:
        if version > self.python:
            yield MissingDependency("newer_python", "Python {}.{}".format(*version), place)


def _explain_wasm(dependency: MissingDependency, file: str) -> str:
    if dependency.what == NATIVE_PYTHON:
        return _("One of the checks cannot run on the computer that graded this, for any answer.")
    in_words = {
        THREADS: _("threads"),
        LARGE_SIZES: _("64-bit sizes"),
        LONG_CHAINS: _("very long chains of objects"),
        TIME_ZONES: _("time zones"),
    }
    what = in_words.get(dependency.what, dependency.what)
    if not dependency.place:
        return _("The checks need {what}, which the grader could not offer.", what=what)
    return _(
        "Your code needs {what} ({where}). That is allowed, but the grader could not offer it.",
        what=what,
        where=where(dependency.place, file),
    )


def is_import(statement: Statement) -> bool:
    return statement.source.startswith(("import ", "from "))


def _libraries(submission: Submission, code: Sequence[Statement]) -> Iterator[MissingDependency]:
    """Each import of something that is not Python's, the course's or the student's own."""
    own = {part for path in submission.program.modules for part in re.split(r"[./]", path)}
    own |= {*COURSE_MODULES, *(sys.stdlib_module_names - _ONLY_ON_WINDOWS), "ipynb"}
    for statement in (each for each in code if "import" in each.source):
        for package in sorted(imported_by(Scope([tree_of(statement.source)])) - own):
            yield MissingDependency("missing_package", package, statement)


def imported_by(scope: Scope) -> set[str]:
    modules = []
    for node in scope.imports:
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif node.module and not node.level:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}


def _shows_missing_code(fault: Fault, unbound: set[str]) -> bool:
    if fault.type_name in ("AttributeError", "TypeError"):
        return bool(_OF_A_FALLBACK.match(fault.text))
    name = fault.undefined_name
    return fault.type_name in _IMPORT_ERRORS or bool(name and unbound & {name, ANY_NAME})


def _needs_more_of_a_library(fault: Fault) -> bool:
    """Whether a library failed to import another, as pandas does to plot without Matplotlib."""
    return fault.type_name in _IMPORT_ERRORS and not fault.text.startswith("cannot import name")


def _hides_errors(statement: Statement, missing: set[str]) -> bool:
    """Whether a `try` covers work that may need what is missing, and not just its import."""
    if not missing or not re.search("except|finally", statement.source):
        return False
    blocks = (node for node in ast.walk(tree_of(statement.source)) if isinstance(node, ast.Try))
    for block in blocks:
        scope = Scope(block.body)
        catches = [text_of(each.type) if each.type else "Exception" for each in block.handlers]
        is_wide = block.finalbody or any(re.search(r"Exception|NameError", e) for e in catches)
        if scope.now.calls and (is_wide or missing & imported_by(scope)):
            return True
    return False
