"""What grading adds for a program that ran on WebAssembly, where less is on offer."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from grader.checking.dependencies import MissingDependency, imported_by, is_import
from grader.checking.newer_python import needed_by
from grader.checking.wasm_lacks import NATIVE_PYTHON
from grader.checking.wasm_needs import WasmNeeds, scope_of
from grader.checking.without_plots import without_plots
from grader.sandbox import Fault, Session
from grader.sandbox.child.standins import STAND_INS
from grader.sandbox.material import helper_modules
from grader.sandbox.packages import DEFAULT, offered
from grader.submission import Program, Statement, Submission, Unreadable, read_bytes
from grader.submission.program import OWN_PYTHON, Need

_Modules = dict[str, tuple[Statement, ...]]


class OnWasm:
    """`libraries` are those that import natively, and `own` those that are the course's.

    Without a list of `packages`, a course allows NumPy and Matplotlib, installed or not.
    """

    def __init__(
        self,
        libraries: Collection[str],
        own: Collection[str],
        packages: Sequence[str] | None,
        material: Mapping[str, Path],
    ) -> None:
        self._material, self._helpers = material, helper_modules(material)
        self._allowed = {*libraries, *(DEFAULT if packages is None else packages)}
        self._allowed -= {*own, *offered([]), *STAND_INS, *self._helpers}
        self._read: _Modules = {}

    def behind_lost_points(
        self,
        ran: Submission,
        answers: Collection[str],
        looked_at: set[str],
        session: Session,
        faults: Sequence[Fault],
        found: Sequence[MissingDependency],
    ) -> list[MissingDependency]:
        """Adds what WebAssembly lacked to what was `found` by the rules for any level."""
        program = ran.program
        modules = self._helpers_of(program) | program.modules
        lacking = self._allowed.difference(session.libraries)
        statements = chain(program.statements, *modules.values())
        needs = WasmNeeds(statements, session.skipped, lacking, self._allowed - lacking)
        names = looked_at.difference(answers)
        lacks = needs.behind_lost_points(ran.relied_on_by(answers), names, faults)
        lacks = [each for each in lacks if each.what != NATIVE_PYTHON] or lacks
        # Where nothing else explains it, a library failed to import another in words of its own.
        unexplained = [] if lacks else [each for each in found if each.what in self._allowed]
        lacks += [each._replace(is_of_wasm=True) for each in unexplained]
        if lacks and program.python > OWN_PYTHON:  # so it cannot run natively either
            version = "Python {}.{}".format(*program.python)
            newest = max(program.statements, key=lambda each: needed_by(each.source))
            lacks = [each._replace(flag="newer_python") for each in lacks]
            lacks.append(MissingDependency("newer_python", version, newest))
        return [*lacks, *(each for each in found if each.what not in self._allowed)]

    def with_less(self, submission: Submission) -> Submission:
        """The submission without its drawing, and with helpers that survive a failed import.

        A helper module is then run as the student's own are, one statement at a time.
        """
        helpers = {
            path: statements
            for path, statements in self._helpers_of(submission.program).items()
            if any(
                imported_by(scope_of(each.source)) & self._allowed
                for each in filter(is_import, statements)
            )
        }
        return without_plots(_with_modules(submission, helpers) if helpers else submission)

    def cut_a_helper(self, session: Session) -> bool:
        """Whether a helper module lost more than imports, so that none of it can be trusted."""
        lost = (each.statement for each in session.skipped)
        return any(each.file in self._material and not is_import(each) for each in lost)

    def _helpers_of(self, program: Program) -> _Modules:
        """The modules of the material that the program names, and those that they name."""
        found: _Modules = {}
        statements = [*chain(program.statements, *program.modules.values())]
        while statements:
            words = {word for each in statements for word in re.findall(r"\w+", each.source)}
            named = [self._helpers[word] for word in words & self._helpers.keys()]
            paths = [
                path
                for path in self._material
                if path.endswith(".py") and path not in found and path not in program.modules
                if any(path == each or path.startswith(f"{each}/") for each in named)
            ]
            found |= {path: self._statements(path) for path in paths}
            statements = [each for path in paths for each in found[path]]
        return found

    def _statements(self, path: str) -> tuple[Statement, ...]:
        if path not in self._read:
            self._read[path] = ()
            with suppress(OSError, Unreadable):
                module = read_bytes("helper.py", self._material[path].read_bytes(), []).program
                self._read[path] = tuple(
                    each._replace(file=path, need=Need.PLAIN) for each in module.statements
                )
        return self._read[path]


def _with_modules(submission: Submission, modules: _Modules) -> Submission:
    program = replace(submission.program, modules=modules | submission.program.modules)
    parts = {
        name: replace(part, submission=_with_modules(part.submission, modules))
        for name, part in submission.parts.items()
    }
    return replace(submission, program=program, parts=parts)
