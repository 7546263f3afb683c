"""From a file to a result: the whole job for one submission, kept warm for the next."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from grader import __version__
from grader.course import Assignment, Course, Exercise
from grader.course.identity import normal_id
from grader.course.records import Answer
from grader.course.starters import wanted
from grader.errors import GraderError
from grader.i18n import language, translator
from grader.result import ExerciseResult, Result
from grader.sandbox import Sandbox, Session, can_confine
from grader.sandbox.child.plain import printable
from grader.sandbox.records import Limits
from grader.submission import COURSE_MODULES, Submission, Unreadable, read_cells, read_submission

_ = translator(__file__)
_SKIPPED_NOTES = 12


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
        confined: bool | None = None,
    ) -> None:
        """`confined=False` is for a student's own code on their own machine."""
        self.course = course
        self.assignment = assignment
        self.student_cpu_seconds = 0.0
        self._confined = can_confine() if confined is None else confined
        require_isolation(self._confined, allow_unconfined)
        specs = [exercise.spec for exercise in assignment.exercises]
        self._wanted = [wanted(answer) for spec in specs for answer in spec.answers]
        self._limits = Limits(
            max(Limits().seconds, *(spec.limits.seconds for spec in specs)),
            max(spec.limits.memory_mb for spec in specs),
        )
        self._open = ExitStack()

    def __enter__(self) -> Grader:
        with ExitStack() as opening:
            self._sandbox = opening.enter_context(Sandbox(self.course.library, self._confined))
            # Imported here so that pytest loads while the sandbox's process starts.
            from grader.checking.suite import Suite

            self.suite = Suite(self.course, self.assignment)
            opening.callback(self.suite.close)
            self._open = opening.pop_all()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._open.close()

    def grade(
        self, path: Path | str, student: str = "", lang: str = "en", *, aliases: Sequence[str] = ()
    ) -> Result:
        """Grade a notebook, module, zip or folder. A bad submission never raises.

        `aliases` are other ids that the file may rightly give, such as the student's address.
        """
        file = Path(path)
        reserved = (*COURSE_MODULES, *filter(None, [self.course.settings.library]))
        return self._grade(
            lambda: read_submission(file, self._wanted, reserved), file.name, student, lang, aliases
        )

    def grade_cells(
        self, cells: Sequence[str], file: str, student: str = "", lang: str = "en"
    ) -> Result:
        """Grade the sources of code cells as a notebook named `file`."""
        return self._grade(lambda: read_cells(cells, self._wanted, file), file, student, lang)

    def _grade(
        self,
        read: Callable[[], Submission],
        file: str,
        student: str,
        lang: str,
        aliases: Sequence[str] = (),
    ) -> Result:
        with language(lang):
            result = Result(
                status="error",
                score=None,
                max_score=self.assignment.points,
                isolation=self._sandbox.isolation,
                assignment=self.assignment.name,
                title=self.assignment.title,
                file=printable(file),
                student=printable(student),
                lang=lang,
                grader_version=__version__,
            )
            try:
                self._fill(result, read(), aliases)
            except Unreadable as cause:
                result.status = "unreadable"
                result.notes = [printable(str(cause))]
            except Exception:
                result.notes = [our_fault()]
                result.staff_notes.append(traceback.format_exc())
            return result

    def _fill(self, result: Result, submission: Submission, aliases: Sequence[str]) -> None:
        from grader.checking.faults import skipped_note

        result.declared_student = declared = submission.declared_student
        seed = f"{self.course.secret}\n{normal_id(result.student or declared)}"
        picked = self.assignment.exercises
        with self._sandbox.load(submission.program, self._limits) as session:
            exercises = [self._judge(each, submission, session, seed, result) for each in picked]
            skipped = [skipped_note(each) for each in session.skipped[:_SKIPPED_NOTES]]
        for index, exercise in enumerate(picked):
            for answer in exercise.spec.answers:
                reading = submission.as_written.get(answer.name)
                if reading and exercises[index].status != "passed":
                    with self._sandbox.load(reading.program, self._limits) as session:
                        again = self._judge(exercise, reading, session, seed, result)
                    exercises[index] = max(exercises[index], again, key=lambda each: each.score)
        result.exercises = exercises
        result.notes = [*self._identify(result, aliases), *submission.notes, *skipped]
        result.score = round(sum(exercise.score for exercise in exercises), 4)
        result.max_score = round(sum(exercise.max_score for exercise in exercises), 4)
        result.status = "graded"

    def _judge(
        self,
        exercise: Exercise,
        submission: Submission,
        session: Session,
        seed: str,
        result: Result,
    ) -> ExerciseResult:
        from grader.checking.student import Student

        session.reset()
        student_id = result.declared_student or result.student
        student = Student(student_id, exercise.spec, submission, session)
        judged = self.suite.judge(exercise, student, seed, result.staff_notes)
        judged.notes[:0] = _about_answers(judged, exercise.spec.answers, submission)
        self.student_cpu_seconds += student.cpu_seconds
        return judged

    def _identify(self, result: Result, aliases: Sequence[str]) -> list[str]:
        """Personal answers are marked for the id that the student saw them under."""
        pairs = zip(self.assignment.exercises, result.exercises)
        if not any(each.spec.personal and judged.status != "missing" for each, judged in pairs):
            return []
        declared, given = result.declared_student, result.student
        if not declared and not given:
            result.flags.append("id_missing")
            return [
                _(
                    "STUDENT_ID is empty, so we cannot tell which personal questions are yours. "
                    "Fill it in, and hand in again."
                )
            ]
        if not declared:
            result.flags.append("id_missing")
            return [
                _(
                    "STUDENT_ID is empty. Your personal answers were marked for the id {id}.",
                    id=given,
                )
            ]
        if given and normal_id(declared) not in map(normal_id, [given, *aliases]):
            result.flags.append("id_mismatch")
            return [
                _(
                    "Your file gives the id {declared}, but it was handed in as {given}. Your "
                    "personal answers were marked for {declared}, and your instructor is told.",
                    declared=declared,
                    given=given,
                )
            ]
        return []


def our_fault() -> str:
    return _(
        "The grader failed, through no fault of yours, so there is no score yet. "
        "Please tell your instructor."
    )


def _about_answers(
    judged: ExerciseResult, answers: Sequence[Answer], submission: Submission
) -> list[str]:
    notes = [remark for answer in answers for remark in submission.remarks.get(answer.name, ())]
    for answer in answers:
        # Otherwise the checks that needed the answer have said so.
        if answer.name in submission.absent and (
            judged.status == "missing" or answer.kind == "written"
        ):
            notes.append(submission.absent[answer.name])
    return notes
