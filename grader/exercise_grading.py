"""Grades a submission's exercises on the level that can run them, and finds what they lacked."""

from __future__ import annotations

import traceback
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from grader.checking.dependencies import Environment, MissingDependency
from grader.checking.newer_python import version_of
from grader.checking.skipped_code import notes_on_left_out
from grader.checking.suite import Suite
from grader.checking.wasm_lacks import NATIVE_PYTHON
from grader.course import Assignment, Course, Exercise
from grader.judging import Judge, Judgement, has_personal_answers
from grader.result import ExerciseResult
from grader.sandbox import Limits, Sandbox, SandboxError
from grader.sandbox.packages import import_names
from grader.slips.work import Work
from grader.submission import Submission
from grader.submission.program import OWN_PYTHON

if TYPE_CHECKING:
    from grader.checking.on_wasm import OnWasm
    from grader.slips.suspects import SlipFinder


class GradedExercises(NamedTuple):
    """The exercises' results, those with personal answers, and notes on the statements left out.

    `lacks_of` has what each exercise lacked, by its id.
    """

    exercises: list[ExerciseResult]
    personal: list[Exercise]
    lacks_of: dict[str, list[MissingDependency]]
    notes: list[str]
    staff_notes: list[str]
    isolation: str

    @property
    def lacks(self) -> list[MissingDependency]:
        every = [lack for lacks in self.lacks_of.values() for lack in lacks]
        return list({each.what: each for each in reversed(every)}.values())

    @property
    def wasm_lacks(self) -> list[str]:
        lacks = [lack.what for lack in self.lacks if lack.is_of_wasm]
        return [each for each in lacks if each != NATIVE_PYTHON] or lacks

    @property
    def score(self) -> float:
        return round(sum(exercise.score for exercise in self.exercises), 4)


class ExerciseGrader:
    """A `Grader` has one while its sandbox is open. The options are the `Grader`'s."""

    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        sandbox: Sandbox,
        suite: Suite,
        material: Mapping[str, Path],
        *,
        self_check: bool,
        seeks_slips: bool,
    ) -> None:
        self._course, self._sandbox, self._suite, self._material = course, sandbox, suite, material
        self._self_check, self._seeks_slips = self_check, seeks_slips
        specs = [exercise.spec for exercise in assignment.exercises]
        self._limits = Limits(
            max(Limits().seconds, *(spec.limits.seconds for spec in specs)),
            max(spec.limits.memory_mb for spec in specs),
        )
        self.environment = Environment(sandbox.libraries, OWN_PYTHON, sandbox.newest_python)
        if self_check:  # what counts is the grader's machine, not this one
            settings = course.settings
            offered = sandbox.libraries.union(settings.packages or ())
            python = version_of(settings.python)
            newest = max(python, version_of(settings.newest_python or settings.python))
            packages = {*(settings.packages or ()), *import_names(settings.packages or ())}
            self.environment = Environment(offered, python, newest, packages)
        self.student_cpu_seconds = 0.0
        self.looked_at: dict[str, dict[str, set[str]]] = {}

    @cached_property
    def _slips(self) -> SlipFinder:
        from grader.slips.suspects import SlipFinder

        return SlipFinder(self._course, self._sandbox, self._self_check)

    @cached_property
    def _on_wasm(self) -> OnWasm:
        from grader.checking.on_wasm import OnWasm

        own = [each.name for each in self._course.libraries]
        return OnWasm(self._sandbox.libraries, own, self._course.settings.packages, self._material)

    def grade(
        self, picked: Sequence[Exercise], submission: Submission, student_id: str, seed: str
    ) -> GradedExercises:
        """What WebAssembly cannot run is tried without its drawing, then natively if allowed."""
        judge = partial(self._judge_all, picked, student_id, seed)
        graded = judge(submission)
        if graded.wasm_lacks and (less := self._on_wasm.with_less(submission)) is not submission:
            graded = max(judge(less, graded), graded, key=lambda each: each.score)
        may_help = graded.wasm_lacks and all(e.flag != "newer_python" for e in graded.lacks)
        if may_help and self._sandbox.may_run_natively:
            with self._sandbox.natively():
                return judge(submission)
        return graded

    def _judge_all(
        self,
        picked: Sequence[Exercise],
        student_id: str,
        seed: str,
        submission: Submission,
        before: GradedExercises | None = None,
    ) -> GradedExercises:
        """`before` is how the submission fared while its helper modules were whole."""
        judge = Judge(self._suite, self._sandbox, self._limits, picked, student_id, seed)
        exercises, personal, runs, levels, staff_notes = [], [], [], [], list[str]()
        lacks_of: dict[str, list[MissingDependency]] = {}
        for exercise, first in zip(picked, judge.judge_all(submission)):
            # To install a package would not help an answer that may not use it.
            barred = first.work.judged.breaches.uses
            names = [answer.name for answer in exercise.spec.answers if answer.name not in barred]
            judgement, found = self._on_the_fitting_level(first, names)
            work, ran, session = judgement.work, judgement.ran, judgement.session
            if before and work.result.status != "passed" and self._on_wasm.cut_a_helper(session):
                found = found or before.lacks_of[exercise.id]
            self.looked_at[exercise.id] = work.judged.looked_at
            staff_notes += [each for each in judgement.staff_notes if each not in staff_notes]
            if not self._self_check:
                judge.with_figures(judgement, submission)
            if any(each.is_of_wasm for each in found):  # no line of the student's is at fault
                judged = replace(work.result, mistakes=[], diagnoses=[])
            else:
                judged = self._with_suspects(work, staff_notes)
            exercises.append(judged)
            if exercise.spec.personal and has_personal_answers(exercise, judged, ran):
                personal.append(exercise)
            too_new = self.environment.too_new(ran, names) if self._self_check else []
            lacks_of[exercise.id] = found + too_new
            runs.append((judged, names, ran, session.skipped))
            levels.append(judgement.isolation)
        self.student_cpu_seconds += judge.cpu_seconds
        notes = notes_on_left_out(runs, {e.place for lacks in lacks_of.values() for e in lacks})
        isolation = max(levels, key=lambda each: each == "wasm")
        return GradedExercises(exercises, personal, lacks_of, notes, staff_notes, isolation)

    def _on_the_fitting_level(
        self, judgement: Judgement, names: list[str]
    ) -> tuple[Judgement, list[MissingDependency]]:
        """The run that counts, and what it lacked. Nothing is held that one level could run."""
        found, other = self._behind_lost_points(judgement, names), judgement.elsewhere
        if other and (found or other.work is judgement.work):
            if not (there := self._behind_lost_points(other, names)):
                return other, []
            found = found or there
        return judgement, found

    def _behind_lost_points(
        self, judgement: Judgement, names: list[str]
    ) -> list[MissingDependency]:
        work, ran, session = judgement.work, judgement.ran, judgement.session
        faults = judgement.faults
        if work.result.status == "passed":
            return []
        environment = self.environment._replace(python=session.python)
        if self._self_check:
            environment = self.environment.for_answers(ran, names)
        found = environment.behind_lost_points(ran, names, session.skipped, faults)
        if session.isolation == "wasm" and names:
            looked_at = (
                set[str]().union(*work.judged.looked_at.values()) - work.judged.breaches.uses.keys()
            )
            found = self._on_wasm.behind_lost_points(ran, names, looked_at, session, faults, found)
        return [each for each in found if each.what not in work.exercise.spec.forbidden]

    def _with_suspects(self, work: Work, staff_notes: list[str]) -> ExerciseResult:
        if work.result.status == "passed" or not self._seeks_slips:
            return work.result
        try:
            return self._slips.examine(work)
        except SandboxError:
            raise
        except Exception:
            # The checks' score stands. Staff are told, since a slip may have lost its credit.
            trace = traceback.format_exc()
            staff_notes.append(f"The search for a slip in {work.exercise.id} failed.\n{trace}")
            return work.result
