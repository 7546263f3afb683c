"""Grades the instructor's own notebook with the checks that were made from it."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace

from grader.course import Course
from grader.errors import GraderError
from grader.grading import Grader
from grader.importing import check_files
from grader.importing.check_files import Check
from grader.importing.course_files import Layout
from grader.importing.isolation import solved_notebook, with_every_library
from grader.importing.packages import imported_by
from grader.importing.records import Question, Test
from grader.importing.scratch import Scratch
from grader.result import CheckResult, ExerciseResult, Result

_FOUND = "found: "
# Whatever one test raises must not cost the others their verdicts.
_GUARDED = """
from grader.checking.failures import Tripped

@check(points={points})
def test_{name}(student: Student) -> None:
    '''A trial.'''
    try:
        found = tried_{name}(student)
    except Exception as error:
        if isinstance(error, AssertionError) and not isinstance(error, Tripped):
            raise
        cause = error.__cause__ or error
        raise Failure(f"{{type(cause).__name__}}: {{cause}}") from None
    if found is not None:
        student.note({prefix!r} + found)
"""


@dataclass
class Verdicts:
    """The checks that the notebook fails, with why, and the references that do worse than it."""

    failed: list[tuple[Check, str]] = field(default_factory=list)
    short_references: set[Question] = field(default_factory=set)


@dataclass(frozen=True)
class Trial:
    scratch: Scratch

    def run(self, layout: Layout, tests: Collection[Test]) -> Verdicts:
        checks = {
            question: own
            for question, each in layout.checks().items()
            if (own := [check for check in each if check.test in tests])
        }
        verdicts = Verdicts()
        if not checks:
            return verdicts
        with self._grader(layout, checks, check_files.body) as (grader, course):
            results = _exercises(grader.grade_bytes("homework.ipynb", solved_notebook(layout)))
            whole = grader.assignment
            for (question, own), result, exercise in zip(checks.items(), results, whole.exercises):
                failed = _failures(result)
                verdicts.failed += [(c, failed[c.name]) for c in own if c.name in failed]
                grader.assignment = replace(whole, exercises=(exercise,))
                grader.suite.known_to_pass = set(failed)  # how the reference does there is moot
                (alone,) = _exercises(grader.grade(course.right_solutions(exercise)[0]))
                if _failures(alone):
                    verdicts.short_references.add(question)
        return verdicts

    def probe(
        self, layout: Layout, tests: Collection[Test], body: Callable[[Check], list[str]]
    ) -> tuple[dict[Test, str], dict[Test, str]]:
        """What `body` returns for each test, and why it failed for the others."""
        checks = {
            question: own
            for question, each in layout.checks().items()
            if (own := [c for c in each if c.test in tests and c.source == c.test.cell.whole])
        }
        found, failed = dict[Test, str](), dict[Test, str]()
        with self._grader(layout, checks, body) as (grader, _course):
            results = _exercises(grader.grade_bytes("homework.ipynb", solved_notebook(layout)))
        for own, result in zip(checks.values(), results):
            failures = _failures(result)
            failed |= {each.test: failures[each.name] for each in own if each.name in failures}
            for check, note in ((check, note) for check in own for note in result.notes):
                if note.startswith(prefix := f"{check.name} {_FOUND}"):
                    found[check.test] = note.removeprefix(prefix)
        return found, failed

    def on_wasm(self, layout: Layout) -> tuple[set[Test], set[str]]:
        """The tests that the notebook fails on WebAssembly, and what is lacking there."""
        checks = {question: own for question, own in layout.checks().items() if own}
        if not checks:
            return set(), set()
        with self._grader(layout, checks, check_files.body, natively=False) as (grader, _course):
            result = grader.grade_bytes("homework.ipynb", layout.notebook_file(True))
            absent = grader.sandbox.libraries - grader.sandbox.levels[0].libraries
        failed = {check.test for own in checks.values() for check in own}
        if result.status == "graded":
            pairs = zip(checks.values(), map(_failures, result.exercises))
            failed = {check.test for own, names in pairs for check in own if check.name in names}
        return failed, {
            *result.wasm_lacks,
            *(absent & imported_by(layout.notebook, layout.material)),
        }

    @contextmanager
    def _grader(
        self,
        layout: Layout,
        checks: dict[Question, list[Check]],
        body: Callable[[Check], list[str]],
        natively: bool = True,
    ) -> Iterator[tuple[Grader, Course]]:
        files = {path: each for path, each in layout.files().items() if not _is_checks(path)}
        for question, own in checks.items():
            # The first check carries all the points, which have to add up to the spec's.
            points = round(sum(test.points for test in question.tests), 4)
            for name, is_hidden in (("checks.py", False), ("hidden_checks.py", True)):
                functions = [
                    _guarded(check, body(check), points * (check is own[0]))
                    for check in own
                    if check.is_hidden == is_hidden
                ]
                source = check_files.module(functions, layout.name).encode(errors="replace")
                files[f"exercises/{question.id}/{name}"] = source
        with self.scratch.holding(files) as course:
            assignment = course.select(exercises=[question.id for question in checks])
            # The code is the instructor's own, so it may run where nothing can confine it.
            with (
                Grader(course, assignment, allow_unconfined=natively, seeks_slips=False) as grader,
                with_every_library(grader.sandbox) if natively else nullcontext(),
            ):
                yield grader, course


def _is_checks(path: str) -> bool:
    return path.split("/")[::2] in (["exercises", "checks.py"], ["exercises", "hidden_checks.py"])


def _guarded(check: Check, statements: list[str], points: float) -> str:
    tried = "\n    ".join([f"def tried_{check.name}(student):", *statements])
    prefix = f"{check.name} {_FOUND}"
    return tried + "\n" + _GUARDED.format(points=points, name=check.name, prefix=prefix)


def _exercises(result: Result) -> list[ExerciseResult]:
    if result.status != "graded":
        said = "\n".join([*result.notes, *result.staff_notes])
        raise GraderError(f"The notebook could not be graded, so nothing was written.\n{said}")
    return result.exercises


def _failures(result: ExerciseResult) -> dict[str, str]:
    return {each.name: _why(each, result) for each in result.checks if each.status != "passed"}


def _why(check: CheckResult, result: ExerciseResult) -> str:
    parts = [check.message or " ".join(result.notes)]
    if evidence := check.evidence:
        parts += [evidence.text, evidence.expected and f"Expected {evidence.expected}."]
        parts.append(evidence.got and f"Got {evidence.got}.")
    if (
        check.error
        and check.error.type
        and f"{check.error.type}: {check.error.text}" not in check.message
    ):
        parts.append(f"{check.error.type}: {check.error.text}")
    sentences = (textwrap.shorten(part, 250, placeholder="…") for part in parts if part)
    return " ".join(each if each.endswith((".", "?", "…")) else f"{each}." for each in sentences)
