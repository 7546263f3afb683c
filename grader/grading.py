"""From a file to a result: the whole job for one submission, kept warm for the next."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from grader.course import Assignment, Course
from grader.course.editions import assignment_of, editions_for
from grader.course.file_errors import naming_the_file
from grader.course.identity import normal_id
from grader.course.material import working_files
from grader.course.soundness import require_files
from grader.course.starters import wanted_for
from grader.errors import GraderError
from grader.i18n import language
from grader.report.grade import advice
from grader.result import Flag, OverallGrade, Result
from grader.sandbox import Sandbox, can_confine
from grader.sandbox.child.plain import printable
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

LONGEST_NAME = 200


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
        self._allow_unconfined = allow_unconfined
        self._confined = not self_check and can_confine()
        require_isolation(self._confined, allow_unconfined or self_check)
        require_files(course, assignment.exercises)
        self._wanted = wanted_for(*assignment.exercises)
        self._reserved = (*COURSE_MODULES, *(each.name for each in course.libraries))
        self._material = working_files(assignment.exercises)
        self._open = ExitStack()

    @property
    def sandbox(self) -> Sandbox:
        return self._sandbox

    @property
    def student_cpu_seconds(self) -> float:
        return self._exercises.student_cpu_seconds

    @property
    def looked_at(self) -> dict[str, dict[str, set[str]]]:
        """By exercise and check, the names that were used in the last work."""
        return self._exercises.looked_at

    @property
    def _reading(self) -> tuple[Sequence[Wanted], Sequence[str], Mapping[str, Path], Version]:
        return self._wanted, self._reserved, self._material, self._sandbox.newest_python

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
            from grader.checking.suite import Suite
            from grader.exercise_grading import ExerciseGrader

            self.suite = Suite(self.course, self.assignment, self._sandbox)
            opening.callback(self.suite.close)
            if not self._self_check:
                self.suite.require_points_to_add_up(self.assignment)
            self._exercises = ExerciseGrader(
                self.course,
                self.assignment,
                self._sandbox,
                self.suite,
                self._material,
                self_check=self._self_check,
                seeks_slips=self._seeks_slips,
            )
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
        graded = self._exercises.grade(picked, submission, owner, seed)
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
            again = self._exercises.grade(personal, submission, declared, seed)
            result.as_declared = again.exercises
            result.staff_notes += [e for e in again.staff_notes if e not in graded.staff_notes]
        result.wasm_lacks, result.score = graded.wasm_lacks, graded.score
        result.lacking = [e.what for e in lacks if not e.is_of_wasm or e.what in result.wasm_lacks]
        result.max_score = round(sum(exercise.max_score for exercise in result.exercises), 4)
        result.notes = [
            *(advice(each, result) for each in result.flags),
            *(self._exercises.environment.explain(lack, submission.file) for lack in lacks),
            *submission.notes,
            *notes,
        ]
        result.status = "graded"
        if self._self_check:
            result.grade = OverallGrade(result.score, result.max_score)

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
