"""From a file to a result: the whole job for one submission, kept warm for the next."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from grader.course import Assignment, Course, Exercise
from grader.course.editions import assignment_of, editions_for
from grader.course.file_errors import naming_the_file
from grader.course.identity import normal_id
from grader.course.material import working_files
from grader.course.soundness import require_files
from grader.course.starters import wanted_for
from grader.errors import GraderError
from grader.i18n import language
from grader.report.grade import advice
from grader.result import ExerciseResult, Flag, OverallGrade, Result
from grader.sandbox import Sandbox, SandboxError, can_confine
from grader.sandbox.child.plain import printable
from grader.sandbox.packages import import_names
from grader.sandbox.records import Limits
from grader.scoreless import scoreless_result
from grader.submission import (
    COURSE_MODULES,
    Submission,
    Unreadable,
    Version,
    Wanted,
    read_bytes,
    read_cells,
    read_submission,
)
from grader.submission.program import OWN_PYTHON

if TYPE_CHECKING:
    from grader.checking.dependencies import MissingDependency
    from grader.checking.on_wasm import OnWasm
    from grader.judging import Judgement
    from grader.slips.suspects import SlipFinder
    from grader.slips.work import Work

LONGEST_NAME = 200


class _GradedExercises(NamedTuple):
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
        from grader.checking.wasm_lacks import NATIVE_PYTHON

        lacks = [lack.what for lack in self.lacks if lack.is_of_wasm]
        return [each for each in lacks if each != NATIVE_PYTHON] or lacks

    @property
    def score(self) -> float:
        return round(sum(exercise.score for exercise in self.exercises), 4)


def require_isolation(confined: bool, allow_unconfined: bool) -> None:
    if not confined and not allow_unconfined:
        raise GraderError(
            "Student code cannot be isolated on this machine; `grader doctor` says why. "
            "To run it anyway, with your own rights, add --allow-unconfined."
        )


class Grader:
    """Grades submissions in turn. Results are for staff: `grader.report.disclose` trims them.

    with Grader(course, course.select("heuristic-search")) as grader:
        result = grader.grade(Path("homework.ipynb"), student="s123")
    """

    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        allow_unconfined: bool = False,
        *,
        self_check: bool = False,
        seeks_slips: bool = True,
    ) -> None:
        """With `self_check`, only public checks run, and the student's own code is unconfined.

        Without `seeks_slips`, no faulty line is looked for, and a score is that of the checks.
        """
        self._self_check, self._seeks_slips = self_check, seeks_slips
        self.course = course
        self.assignment = assignment
        self.student_cpu_seconds = 0.0
        # By exercise and check, the names that were used in the last work. The self-check reads it.
        self.looked_at: dict[str, dict[str, set[str]]] = {}
        self._allow_unconfined = allow_unconfined
        self._confined = not self_check and can_confine()
        require_isolation(self._confined, allow_unconfined or self_check)
        require_files(course, assignment.exercises)
        specs = [exercise.spec for exercise in assignment.exercises]
        self._wanted = wanted_for(*assignment.exercises)
        self._reserved = (*COURSE_MODULES, *(each.name for each in course.libraries))
        self._material = working_files(assignment.exercises)
        self._limits = Limits(
            max(Limits().seconds, *(spec.limits.seconds for spec in specs)),
            max(spec.limits.memory_mb for spec in specs),
        )
        self._open = ExitStack()

    @property
    def sandbox(self) -> Sandbox:
        return self._sandbox

    @property
    def _reading(self) -> tuple[Sequence[Wanted], Sequence[str], Mapping[str, Path], Version]:
        return self._wanted, self._reserved, self._material, self._sandbox.newest_python

    @cached_property
    def _slips(self) -> SlipFinder:
        from grader.slips.suspects import SlipFinder

        return SlipFinder(self.course, self._sandbox, self._self_check)

    @cached_property
    def _on_wasm(self) -> OnWasm:
        from grader.checking.on_wasm import OnWasm

        own = [each.name for each in self.course.libraries]
        return OnWasm(self._sandbox.libraries, own, self.course.settings.packages, self._material)

    def __enter__(self) -> Grader:
        with ExitStack() as opening:
            libraries, settings = self.course.libraries, self.course.settings
            self._sandbox = opening.enter_context(
                Sandbox(
                    libraries,
                    self._confined,
                    settings.packages,
                    guard_accidents=self._self_check,
                    material=self._material,
                    allow_unconfined=self._allow_unconfined,
                )
            )
            # Imported here so that pytest loads while the sandbox's process starts.
            from grader.checking.dependencies import Environment
            from grader.checking.newer_python import version_of
            from grader.checking.suite import Suite

            newest = self._sandbox.newest_python
            self._environment = Environment(self._sandbox.libraries, OWN_PYTHON, newest)
            if self._self_check:  # what counts is the grader's machine, not this one
                offered = self._sandbox.libraries.union(settings.packages or ())
                python = version_of(settings.python)
                newest = max(python, version_of(settings.newest_python or settings.python))
                packages = {*(settings.packages or ()), *import_names(settings.packages or ())}
                self._environment = Environment(offered, python, newest, packages)
            self.suite = Suite(self.course, self.assignment, self._sandbox)
            opening.callback(self.suite.close)
            if not self._self_check:
                self.suite.require_points_to_add_up(self.assignment)
            self._open = opening.pop_all()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._open.close()

    def grade(
        self,
        path: Path | str,
        student: str = "",
        lang: str = "",
        *,
        aliases: Sequence[str] = (),
        secret: str | None = None,
    ) -> Result:
        """Grade a notebook, module, zip or folder. A bad submission never raises.

        Personal questions are marked for `student`, or for the one of their `aliases` that the
        file gives. Without a `student`, the file's id stands. `secret` replaces the course's.
        """
        file = Path(path)
        read = partial(read_submission, file, *self._reading)
        return self._grade(read, file.name, student, lang, aliases, secret)

    def grade_bytes(
        self,
        name: str,
        content: bytes,
        student: str = "",
        lang: str = "",
        *,
        aliases: Sequence[str] = (),
        secret: str | None = None,
    ) -> Result:
        """Grade a notebook, module or zip that is in memory, as `grade` would the same file."""
        file = _file_name(name)
        read = partial(read_bytes, file, content, *self._reading)
        return self._grade(read, file, student, lang, aliases, secret)

    def grade_cells(
        self, cells: Sequence[str], file: str, student: str = "", lang: str = ""
    ) -> Result:
        """Grade the sources of code cells as a notebook named `file`."""
        read = partial(read_cells, cells, self._wanted, file, self._sandbox.newest_python)
        return self._grade(read, file, student, lang)

    def _grade(
        self,
        read: Callable[[], Submission],
        file: str,
        student: str,
        lang: str,
        aliases: Sequence[str] = (),
        secret: str | None = None,
    ) -> Result:
        if secret is None:
            secret = "" if self._self_check else self.course.secret
        lang = lang or self.course.language
        with language(lang):
            scoreless = partial(
                scoreless_result,
                lang,
                self.assignment.points,
                isolation=self._sandbox.isolation,
                assignment=self.assignment.name,
                title=self.assignment.title,
                file=printable(file),
                student=printable(student),
            )
            result = scoreless()
            try:
                submission = read()
                with naming_the_file():
                    self._fill(result, submission, aliases, secret)
            except Unreadable as error:
                return scoreless(unreadable=printable(str(error)))
            except Exception as error:
                told = str(error) if isinstance(error, GraderError) else traceback.format_exc()
                failed = scoreless(staff_notes=[*result.staff_notes, told])
                return replace(failed, declared_student=result.declared_student)
            return result

    def _fill(
        self, result: Result, submission: Submission, aliases: Sequence[str], secret: str
    ) -> None:
        result.declared_student = declared = submission.declared_student
        given, picked = result.student, self.assignment.exercises
        is_theirs = not given or normal_id(declared) in map(normal_id, [given, *aliases])
        owner = declared if declared and is_theirs else given
        seed = f"{secret}\n{normal_id(given or declared)}"
        graded = self._judge_where_it_runs(picked, submission, owner, seed)
        result.exercises, personal, _lacks_of, notes, result.staff_notes, result.isolation = graded
        lacks = graded.lacks
        result.is_personal = bool(personal)
        flags: dict[Flag, object] = {
            "id_missing": personal and not declared,
            "id_mismatch": personal and declared and not is_theirs,
            **{lack.flag: True for lack in lacks},
            "other_edition": not all(editions_for(each, submission.handout) for each in personal),
            "no_answers": not self._self_check and self._has_no_answers(result, submission),
        }
        result.flags = [flag for flag, applies in flags.items() if applies]
        if "id_mismatch" in result.flags:
            again = self._judge_where_it_runs(personal, submission, declared, seed)
            result.as_declared = again.exercises
            result.staff_notes += [e for e in again.staff_notes if e not in graded.staff_notes]
        result.wasm_lacks, result.score = graded.wasm_lacks, graded.score
        result.lacking = [e.what for e in lacks if not e.is_of_wasm or e.what in result.wasm_lacks]
        result.max_score = round(sum(exercise.max_score for exercise in result.exercises), 4)
        result.notes = [
            *(advice(each, result) for each in result.flags),
            *(self._environment.explain(lack, submission.file) for lack in lacks),
            *submission.notes,
            *notes,
        ]
        result.status = "graded"
        if self._self_check:
            result.grade = OverallGrade(result.score, result.max_score)

    def _judge_where_it_runs(
        self, picked: Sequence[Exercise], submission: Submission, student_id: str, seed: str
    ) -> _GradedExercises:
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
        before: _GradedExercises | None = None,
    ) -> _GradedExercises:
        """`before` is how the submission fared while its helper modules were whole."""
        from grader.checking.skipped_code import notes_on_left_out
        from grader.judging import Judge, has_personal_answers

        judge = Judge(self.suite, self._sandbox, self._limits, picked, student_id, seed)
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
            too_new = self._environment.too_new(ran, names) if self._self_check else []
            lacks_of[exercise.id] = found + too_new
            runs.append((judged, names, ran, session.skipped))
            levels.append(judgement.isolation)
        self.student_cpu_seconds += judge.cpu_seconds
        notes = notes_on_left_out(runs, {e.place for lacks in lacks_of.values() for e in lacks})
        isolation = max(levels, key=lambda each: each == "wasm")
        return _GradedExercises(exercises, personal, lacks_of, notes, staff_notes, isolation)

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
        environment = self._environment._replace(python=session.python)
        if self._self_check:
            environment = self._environment.for_answers(ran, names)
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

    def _has_no_answers(self, result: Result, submission: Submission) -> bool:
        begun = sum(
            each.status != "missing" or bool(each.syntax_error) or any(w.text for w in each.written)
            for each in result.exercises
        )
        # Assignments may share an exercise, and one may be renamed, so the stamp alone won't do.
        ours, theirs = self.assignment.name, assignment_of(submission.handout)
        is_anothers = bool(ours and theirs) and theirs != ours
        return not begun or (is_anothers and 2 * begun < len(result.exercises))


def _file_name(given: str) -> str:
    """Cut an uploaded file's name down to one that has no folder and fits any file system."""
    name = PurePosixPath(given.replace("\\", "/").replace("\0", "")).name
    name = name.encode(errors="replace")[-LONGEST_NAME:].decode(errors="ignore")
    return name if name.strip(". ") else "submission"
