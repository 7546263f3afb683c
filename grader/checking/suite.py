"""Run an assignment's checks on one student's answers, and score them."""

from __future__ import annotations

import math
import traceback
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from typing import Any, NamedTuple

import pytest
from msgspec.structs import replace

from grader.checking import fixtures
from grader.checking.comparing import comparing
from grader.checking.comparing.seeding import seeded_if, uses_hypothesis
from grader.checking.declaration import HIDDEN_FILE, PUBLIC_FILE, Check
from grader.checking.diagnosis import by_mistake, findings_for, to_diagnoses
from grader.checking.failures import CannotRun, Failure, Tripped, show
from grader.checking.faults import CHECK_CANNOT_RUN
from grader.checking.forbidden import BarredAnswer, Breaches, Rules
from grader.checking.guess_digest import guess_digest
from grader.checking.images import images_of
from grader.checking.pytest_internals import CollectedTests
from grader.checking.shares import for_other_algorithm
from grader.checking.student import Student
from grader.checking.working_folder import WorkingFolders
from grader.course import Assignment, Course, Exercise
from grader.course.identity import normal_id
from grader.course.records import Answer, localized
from grader.course.soundness import require_files
from grader.errors import GraderError
from grader.i18n import translator
from grader.result import (
    CheckResult,
    CheckStatus,
    Criterion,
    Diagnosis,
    ExerciseResult,
    ExerciseStatus,
    WrittenAnswer,
)
from grader.sandbox import Sandbox
from grader.submission.limits import LONGEST_ANSWER

_ = translator(__file__)


class CodeCheck(NamedTuple):
    """A check of the student's code. `answers` are those of its last call."""

    answers: tuple[str, ...]
    failure: Failure | None


class Judged(NamedTuple):
    """`looked_at` has the student's names that each check used, by the check's name."""

    result: ExerciseResult
    of_code: dict[Check, CodeCheck]
    is_other_algorithm: bool
    breaches: Breaches
    looked_at: dict[str, set[str]]


class Suite:
    """An assignment's checks, collected once and run for each submission."""

    def __init__(
        self, course: Course, assignment: Assignment, sandbox: Sandbox | None = None
    ) -> None:
        """`sandbox` runs the reference solution, when a check trips over a student's value."""
        self._course, self._sandbox, self._folders = course, sandbox, WorkingFolders()
        self._exercises = {exercise.id: exercise for exercise in assignment.exercises}
        self._sound: set[tuple[Check, str]] = set()
        self._of_references: dict[tuple[Check, str], CannotRun | None] = {}
        files = [
            path
            for exercise in assignment.exercises
            for name in (PUBLIC_FILE, HIDDEN_FILE)
            for path in (folder / name for folder in exercise.folders)
            if path.is_file()
        ]
        self._drawing = {each.id for each in assignment.exercises if uses_hypothesis(each.folders)}
        self._compared: dict[object, Any] = {}
        with seeded_if(bool(self._drawing)):
            self._collected = CollectedTests(course.exercises_dir, files)
        self.checks: dict[str, list[Check]] = {each.id: [] for each in assignment.exercises}
        for check in map(Check.of, self._collected.items):
            self.checks[check.folder.name].append(check)
        self.rules = {each.id: Rules(course, each) for each in assignment.exercises}
        # Only verification and imports fill this, since they grade the course's own solutions.
        self.known_to_pass: set[str] = set()

    def require_points_to_add_up(self, assignment: Assignment) -> None:
        """Refuses an exercise whose checks are worth another total than its spec announces."""
        for exercise in assignment.exercises:
            total = sum(check.points for check in self.checks[exercise.id])
            if not math.isclose(total, exercise.spec.points):
                if len(exercise.folders) > 1:
                    own = [c for c in self.checks[exercise.id] if c.folder == exercise.folder]
                    added = sum(check.points for check in own)
                    raise GraderError(
                        f'{exercise.folder / "spec.json"}: write "points": {added:g}, the sum '
                        "of the checks that you add. To scale an exercise, give it a weight in "
                        "the assignment."
                    )
                files = [exercise.folder / PUBLIC_FILE, exercise.folder / HIDDEN_FILE]
                raise GraderError(
                    f"{exercise.folder / 'spec.json'}: points: the checks add up to {total:g}, "
                    f"not {exercise.spec.points:g}. Change one or the other."
                    + "".join(f" There is no {path}." for path in files if not path.is_file())
                )

    def close(self) -> None:
        self._folders.close()
        self._collected.close()

    def judge(
        self, exercise: Exercise, student: Student, seed: str, staff_notes: list[str]
    ) -> Judged:
        """Runs one exercise's checks. Any exception is a bug in the course or the grader."""
        answers = exercise.spec.answers
        automatic = [answer for answer in answers if answer.kind != "written"] or answers
        attempted = any(student.has(answer.name) for answer in automatic)
        written = [_written(a, student, exercise.weight) for a in answers if a.kind == "written"]
        results, failed = [], {}
        guessed: dict[str, object] = {}
        of_code, looked_at = {}, {}
        breaches = self.rules[exercise.id].breaches(*student.as_loaded)
        for check in self.checks[exercise.id]:
            student.printed, student.read, student.calls, student.looked_at = "", [], [], set()
            is_run = attempted and check.name not in self.known_to_pass
            failure = self.run(check, student, seed) if is_run else None
            if not attempted:
                results.append(_result(check, exercise.weight, "skipped"))
            elif failure := breaches.failure(student.looked_at) or failure:
                if student.wasm_python:
                    failure = self._on_wasm(check, student, seed, failure, staff_notes)
                elif isinstance(failure, Tripped):
                    self._require_sound(check, student.id, seed, failure)
                failed[check.name] = failure
                results.append(_failed(check, exercise.weight, failure, student.printed))
            else:
                results.append(_result(check, exercise.weight, "passed"))
            # What this check left behind must not cost the next one.
            if check.name in failed or student.has_used_objects:
                student.restart()
            looked_at[check.name] = set(student.looked_at)
            if _tells_of_a_guess(check, student, failed.get(check.name)):
                results[-1].guessable = True
                # It has no hidden input, so its right answer shows when the others do.
                results[-1].personal |= student.has_only_read and not student.calls
                guessed.update(student.read)
            if self.is_of_code(check, student, failed.get(check.name)):
                of_code[check] = CodeCheck(student.calls[-1].names, failed.get(check.name))
        notes = list(student.notes)
        diagnoses, is_other = _diagnose(
            exercise, self.checks[exercise.id], student, failed, staff_notes
        )
        score = round(sum(result.score for result in results), 4)
        status: ExerciseStatus = "passed" if not failed else "partial" if score else "failed"
        capped = [row for check, row in zip(self.checks[exercise.id], results) if check in of_code]
        result = ExerciseResult(
            exercise.id,
            exercise.title,
            status if attempted else "missing",
            score,
            round(sum(result.max_score for result in results), 4),
            list(dict.fromkeys(each.mistake for each in diagnoses if each.mistake)),
            results,
            diagnoses,
            written,
            notes,
            exercise.statement,
            images=images_of(exercise),
            guess=guess_digest(normal_id(student.id), guessed),
            suspects=breaches.suspects,
            adjustment=for_other_algorithm(capped, exercise.shares) if is_other else None,
        )
        return Judged(result.rescored(), of_code, is_other, breaches, looked_at)

    def is_of_code(self, check: Check, student: Student, failure: Failure | None) -> bool:
        """Whether the check that has just run judged the student's code, and not a guess."""
        if isinstance(failure, BarredAnswer):  # no edit is looked for, and no share is kept
            return False
        return bool(student.calls) and not _tells_of_a_guess(check, student, failure)

    def run(self, check: Check, student: Student, seed: str) -> Failure | None:
        work = fixtures.CheckedWork(lambda _folder: student, seed)
        self._collected.config.stash[fixtures.CHECKED_WORK] = work
        exercise = self._exercises[check.folder.name]
        reference = partial(self._reference, exercise, student.id)
        try:
            with (
                seeded_if(exercise.id in self._drawing),
                comparing(student, reference, self._cases_key(check, seed), self._compared),
                self._folders.inside(exercise) as hidden_files,
                student.in_check(check.hidden, hidden_files),
            ):
                self._collected.run(check.item)
        except Failure as failure:
            return failure.with_traceback(None)
        except pytest.skip.Exception as error:
            raise RuntimeError(f"{check.name} skipped itself, so it has no score.") from error
        return None

    def _require_sound(self, check: Check, student_id: str, seed: str, trip: Tripped) -> None:
        """A check that fails on the reference too is at fault itself, so its error is raised."""
        exercise = self._exercises[check.folder.name]
        key = self._cases_key(check, seed)
        if key in self._sound or not self._sandbox or not self._course.right_solutions(exercise):
            return
        with self._reference(exercise, student_id) as reference:
            if self.run(check, reference, seed):
                raise trip.__cause__ or RuntimeError(trip.message)
        self._sound.add(key)

    def _on_wasm(
        self, check: Check, student: Student, seed: str, failure: Failure, staff_notes: list[str]
    ) -> Failure:
        """A check was written for another Python. It counts here if the reference passes it."""
        is_doubtful = student.has_used_objects or isinstance(failure, Tripped)
        is_answered = all(map(student.has, student.looked_at))
        if is_doubtful and is_answered and not isinstance(failure, BarredAnswer | CannotRun):
            key = self._cases_key(check, seed)
            if key not in self._of_references:
                self._of_references[key] = self._reference_on_wasm(check, student, seed)
            failure = self._of_references[key] or failure
        if isinstance(failure, CannotRun):
            student.faults.append(CHECK_CANNOT_RUN)
            name = f"{check.name} of {check.folder.name}"
            note = f"The check {name} cannot run on WebAssembly. {failure.reason}"
            staff_notes += [note] * (note not in staff_notes)
        return failure

    def _reference_on_wasm(self, check: Check, student: Student, seed: str) -> CannotRun | None:
        """Only the `reason`, which is for staff, tells anything of the reference."""
        exercise = self._exercises[check.folder.name]
        if not self._sandbox or not self._course.right_solutions(exercise):
            return None
        with self._reference(exercise, student.id, student.wasm_python) as reference:
            if not (failure := self.run(check, reference, seed)):
                return None
        if isinstance(failure, CannotRun):
            return CannotRun(failure.reason)
        cause = repr(failure.__cause__) if isinstance(failure, Tripped) else ""
        return CannotRun(f"The reference solution fails it there: {failure} {cause}")

    def _cases_key(self, check: Check, seed: str) -> tuple[Check, str]:
        """Equal for two runs of a check that put the same cases."""
        is_personal = self._exercises[check.folder.name].spec.personal
        return check, seed if is_personal or "rng" in check.item.fixturenames else ""

    def _reference(
        self, exercise: Exercise, student_id: str, python: tuple[int, int] | None = None
    ) -> AbstractContextManager[Student]:
        if not self._sandbox or not self._course.right_solutions(exercise):
            raise GraderError(
                f"A check of {exercise.id} needs reference/{exercise.id}/solution.py."
            )
        # Imported here, since a handout has neither solutions nor the code that reads them.
        from grader.checking.reference import reference_student

        return reference_student(self._course, exercise, self._sandbox, student_id, python)


def require_gradable(course: Course, assignment: Assignment) -> None:
    """Refuses an assignment whose files are missing, or whose checks do not load or add up."""
    require_files(course, assignment.exercises)
    with closing(Suite(course, assignment)) as suite:
        suite.require_points_to_add_up(assignment)


def _tells_of_a_guess(check: Check, student: Student, failure: Failure | None) -> bool:
    """Whether this check's result says if a guess was right. A blank or malformed one does not."""
    if failure and not failure.credit and (failure.is_about_form or failure.fault == "missing"):
        return False
    return check.hidden and check.guessable and bool(student.read)


def _result(check: Check, weight: float, status: CheckStatus, credit: float = 0.0) -> CheckResult:
    most = round(check.points * weight, 4)
    # Rounding must never lift a failure to full marks.
    score = most if status == "passed" else max(0.0, min(round(most * credit, 2), most - 0.01))
    kind = {"hidden": check.hidden, "personal": check.personal, "guessable": False}
    return replace(CheckResult(check.name, check.title, status, score, most), **kind)


def _failed(check: Check, weight: float, failure: Failure, printed: str) -> CheckResult:
    result = _result(check, weight, "partial" if failure.credit else "failed", failure.credit)
    result.message, result.evidence = failure.message, failure.evidence
    result.error, result.printed = failure.error, printed
    return result


def _diagnose(
    exercise: Exercise,
    checks: Sequence[Check],
    student: Student,
    failed: dict[str, Failure],
    staff_notes: list[str],
) -> tuple[list[Diagnosis], bool]:
    """Gives the diagnoses, and whether one of them says that this is another algorithm."""
    barred = by_mistake([each for each in failed.values() if isinstance(each, BarredAnswer)])
    if not (failures := [each for each in failed.values() if not isinstance(each, BarredAnswer)]):
        return to_diagnoses(barred, failed), False
    student.begin_diagnosis()
    try:
        own = [failed.get(check.name) for check in checks if check.folder != exercise.folders[0]]
        added = [each for each in failures if each in own]
        findings = [*barred, *findings_for(exercise, student, failures, added)]
        is_other = any(each.mistake and each.mistake.other_algorithm for each in findings)
        return to_diagnoses(findings, failed), is_other
    except Exception:
        # The scores are settled, so a bug in explaining them must not void them.
        staff_notes.append(f"The diagnosis of {exercise.id} failed.\n{traceback.format_exc()}")
        return [], False


def _written(answer: Answer, student: Student, weight: float) -> WrittenAnswer:
    try:
        value = student.value(answer.name)
    except Failure:
        value = None
    evaluated = value if value is None or isinstance(value, str) else show(value, 2000)
    prose = student.prose(answer.name)
    # A variable may happen to have the name of an answer that is a cell.
    text = prose.text(None if answer.cell and not prose.string else evaluated)
    if len(text) > LONGEST_ANSWER:
        text = text[:LONGEST_ANSWER] + "…"
        student.note(
            _(
                "Only the first {count} characters of {name} are kept.",
                count=LONGEST_ANSWER,
                name=answer.name,
            )
        )
    rubric = [Criterion(localized(c.text), round(c.points * weight, 4)) for c in answer.rubric]
    return WrittenAnswer(
        answer.name,
        localized(answer.summary),
        text,
        "awaiting_review" if text else "missing",
        round(sum(criterion.points for criterion in rubric), 4),
        rubric,
        list(prose.shown),
    )
