"""Run an exercise's checks with plain `pytest`: `-p grader.checking.plugin`."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pytest

from grader.checking import fixtures
from grader.checking.budget import Budget
from grader.checking.comparing import comparing
from grader.checking.comparing.seeding import seeded_if, uses_hypothesis
from grader.checking.declaration import HIDDEN_FILE, PUBLIC_FILE
from grader.checking.failures import Failure
from grader.checking.pytest_internals import CheckFile
from grader.checking.reference import reference_student
from grader.checking.running import running
from grader.checking.student import Student
from grader.checking.working_folder import WorkingFolders
from grader.course import Course, Exercise
from grader.course.editions import edition, likeliest_edition, stamp_of
from grader.course.identity import normal_id
from grader.course.material import working_files
from grader.course.solutions import source_of
from grader.course.soundness import require_files
from grader.course.starters import wanted_for
from grader.errors import GraderError
from grader.i18n import LANGUAGES, language
from grader.sandbox import Sandbox, can_confine
from grader.sandbox.records import Limits
from grader.submission import COURSE_MODULES, Submission, Unreadable, read_cells, read_submission


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("grader")
    group.addoption("--submission", metavar="FILE", help="default: the exercise's reference")
    group.addoption("--student", metavar="ID", default="", help="picks the personal questions")
    group.addoption("--lang", choices=LANGUAGES, help="default: the course's")


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(fixtures)
    config.pluginmanager.register(_OneSubmission(config))


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> CheckFile | None:
    if module_path.name in (PUBLIC_FILE, HIDDEN_FILE):
        return CheckFile.from_parent(parent, path=module_path)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    """An exercise's folder also holds the checks of the bundled exercise that it changes."""
    report = yield
    folder = collector.path
    if isinstance(collector, pytest.Directory) and folder.match("exercises/*"):
        try:
            report.result[:0] = [
                CheckFile.from_parent(
                    collector, path=path, nodeid=f"{collector.nodeid}/bundled/{path.name}"
                )
                for path in _inherited_checks(folder)
            ]
        except GraderError as error:
            raise pytest.UsageError(str(error)) from error
    return report


def _inherited_checks(folder: Path) -> list[Path]:
    if not folder.with_name("course.json").is_file():
        return []
    course = Course(folder.parents[1])
    if folder.name not in course.exercise_ids:
        return []
    exercise = course.exercise(folder.name)
    require_files(course, [exercise])
    paths = [each / name for each in exercise.folders[:-1] for name in (PUBLIC_FILE, HIDDEN_FILE)]
    return list(filter(Path.is_file, paths))


class _OneSubmission:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._open = ExitStack()
        self._sandboxes: dict[Path | None, Sandbox] = {}
        self._loaded = ExitStack()
        self._students: dict[Path, Student] = {}
        self._folders = self._open.enter_context(closing(WorkingFolders()))
        config.add_cleanup(self._open.close)

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        if not isinstance(item.parent, CheckFile) or item.path.parent in self._students:
            return
        try:
            folder = item.parent.parent  # A bundled check runs for the folder that inherits it.
            self._load(folder.path if isinstance(folder, pytest.Directory) else item.path.parent)
        except (GraderError, Unreadable) as error:
            pytest.exit(str(error), returncode=pytest.ExitCode.USAGE_ERROR)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, object, object]:
        if not isinstance(item.parent, CheckFile):
            return (yield)
        student = self._students[item.path.parent]
        exercise, sandbox = self._exercise, self._sandboxes[self._exercise.material]
        reference = partial(reference_student, self._course, exercise, sandbox, student.id)
        try:
            with (
                seeded_if(uses_hypothesis(exercise.folders)),
                comparing(student, reference, item, {}),
                self._folders.inside(self._exercise) as hidden_files,
                student.in_check(False, hidden_files),
            ):
                return (yield)
        finally:
            if student.has_used_objects:
                student.restart()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Shows a Failure as its message. `--tb=long` shows the check's frames instead."""
        report = yield
        if call.excinfo and isinstance(call.excinfo.value, Failure):
            self._students[item.path.parent].restart()
            if self._config.getoption("tbstyle", "auto") == "auto":
                report.longrepr = str(call.excinfo.value)
        return report

    def _load(self, folder: Path) -> None:
        self._course = course = Course(folder.parents[1])
        self._exercise = exercise = course.exercise(folder.name)
        if exercise.material not in self._sandboxes:
            packages, material = course.settings.packages, working_files([exercise])
            self._sandboxes[exercise.material] = self._open.enter_context(
                Sandbox(course.libraries, can_confine(), packages, material=material)
            )
        self._loaded.close()
        given = self._config.getoption("student")
        submission = self._read(course, exercise, given)
        limits = Limits(exercise.spec.limits.seconds, exercise.spec.limits.memory_mb)
        self._loaded = self._open.enter_context(ExitStack())
        self._loaded.enter_context(language(self._config.getoption("lang") or course.language))
        self._loaded.enter_context(edition(likeliest_edition(exercise, submission.handout)))
        names = wanted_for(exercise)
        if part := submission.parts.get(exercise.id):
            submission, names = part.submission, names if part.is_whole else []
        run = running(
            self._sandboxes[exercise.material], submission, names, limits, Budget([exercise.spec])
        )
        submission, session = self._loaded.enter_context(run)
        declared = submission.declared_student
        student = Student(declared or given, exercise.spec, submission, session)
        self._students = dict.fromkeys(exercise.folders, student)
        seed = f"{course.secret}\n{normal_id(given or declared)}"
        self._config.stash[fixtures.CHECKED_WORK] = fixtures.CheckedWork(
            self._students.__getitem__, seed
        )

    def _read(self, course: Course, exercise: Exercise, student_id: str) -> Submission:
        names = wanted_for(exercise)
        given = self._config.getoption("submission")
        path = Path(given).resolve() if given else exercise.solution
        if not path.exists():
            raise GraderError(f"{path} does not exist. Name a file with --submission.")
        if any(reference in path.parents for reference in exercise.references):
            stamp = f"HANDOUT = {stamp_of(course.select(exercises=[exercise.id]))!r}"
            source = source_of(course, exercise, path, student_id)
            return read_cells([stamp, source], names, path.name)
        python = self._sandboxes[exercise.material].newest_python
        return read_submission(path, names, COURSE_MODULES, working_files([exercise]), python)
