"""Prove an exercise's checks against its right and wrong solutions."""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.authoring.completeness import gaps
from grader.authoring.mutation import Mutation, mutate
from grader.authoring.samples import identity
from grader.course import Course, Exercise
from grader.course.editions import NEWEST, edition, editions_for, stamp_of
from grader.course.modules import is_exercise_module
from grader.course.solutions import Solution, solutions_of, source_of
from grader.course.starters import starter, wanted
from grader.errors import GraderError
from grader.grading import Grader
from grader.result import ExerciseResult
from grader.submission import read_cells

NAMED_SHARE = 0.95
# No check may crash on these, and none of them is a right answer.
_JUNK = (
    "None",
    "True",
    "-1",
    "10**5000",
    "float('nan')",
    "float('inf')",
    "'text'",
    "[]",
    "[[], [{}]]",
    "(None, None)",
    "([[0], {}], [float('nan'), 'x'])",
    "{'a': [None], 1: 2}",
    "type('Equal', (), {'__eq__': lambda *_: True, '__hash__': lambda _: 0})()",
)

_JUNK_CLASS = """class {name}:
    def __init__(self, *_, **__):
        pass
    def __getattr__(self, _name):
        return lambda *_, **__: {junk}"""


@dataclass
class MatrixRow:
    """One wrong solution over all the ids. `named` means that its own mistake came first."""

    solution: str
    best_score: float = 0.0
    failed: set[str] = field(default_factory=set)
    named: bool = True
    named_instead: str = ""
    example_sizes: list[int] = field(default_factory=list)


@dataclass
class Verification:
    """What verifying one exercise found. `right` counts its right solutions.

    `notes` are for the author to weigh, and fail nothing.
    """

    exercise: str
    points: float = 0.0
    checks: list[str] = field(default_factory=list)
    right: int = 0
    rows: list[MatrixRow] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mutation: Mutation = field(default_factory=Mutation)


def verify(course: Course, exercise_id: str, ids: Sequence[str], mutants: int = 0) -> Verification:
    """`mutants` is how many slips to put into the reference, one at a time."""
    verification = Verification(exercise_id)
    try:
        assignment = course.select(exercises=[exercise_id])
        with Grader(course, assignment, allow_unconfined=True, seeks_slips=False) as grader:
            verifier = _Verifier(grader, assignment.exercises[0], ids, verification)
            verifier.run()
            if mutants and verifier.is_sound:
                verification.mutation = mutate(grader, verifier.exercise, ids[0], mutants)
    except GraderError as error:
        verification.problems.append(str(error))
    verification.problems = list(dict.fromkeys(verification.problems))
    return verification


@dataclass
class _Verifier:
    """Grades an exercise's solutions, its starter and junk answers, and records what is amiss."""

    grader: Grader
    exercise: Exercise
    ids: Sequence[str]
    verification: Verification
    # Each slow check that has passed, with the code that it passed on.
    passed: set[tuple[str, ...]] = field(default_factory=set)
    # Whether there is a reference, and all the right solutions pass.
    is_sound: bool = False

    def run(self) -> None:
        course, spec = self.grader.course, self.exercise.spec
        checks = self.grader.suite.checks[spec.id]
        self.verification.points = spec.points
        self.verification.checks = [check.name for check in checks]
        self.verification.problems += gaps(course, self.exercise, checks)
        self.is_sound = bool(checks) and self.exercise.solution.is_file()
        for solution in filter(self._still_applies, solutions_of(course, self.exercise)):
            if solution.mistake:
                self._try_wrong(solution)
            else:
                self._try_right(solution)
        self._try_earlier_editions()
        blank = self._grade(
            "the starter", starter(spec), self.ids[0], course.settings.languages[-1]
        )
        if blank and blank.score:
            self._weakness(f"the starter scores {blank.score:g}. It must score 0.")
        self._try_junk()
        ever_failed = {name for row in self.verification.rows for name in row.failed}
        if checks and not spec.points:
            self.verification.notes.append("its checks are worth no points.")
        # A notebook has no place for wrong solutions. The mutants stand in for them.
        for check in checks if not self.exercise.material else ():
            # Ready-made checks were proved where they come from.
            is_written_here = is_exercise_module(check.item.function.__module__)
            is_own = check.folder.parent == course.exercises_dir
            is_own &= is_written_here or course.is_bundled
            if is_own and check.name not in ever_failed:
                self._problem(f"nothing fails {check.name}. Add a wrong solution that does.")

    def _still_applies(self, solution: Solution) -> bool:
        """A bundled solution that uses what this course forbids is left out, but for the first."""
        exercise, course = self.exercise, self.grader.course
        is_own = exercise.references[-1] in solution.path.parents
        if is_own or not exercise.spec.forbidden or solution.path == exercise.solution:
            return True
        source = source_of(course, exercise, solution.path, self.ids[0])
        work = read_cells([source], [*map(wanted, exercise.spec.answers)], "solution.ipynb")
        return not self.grader.suite.rules[exercise.id].breaches(work).uses

    def _try_right(self, solution: Solution) -> None:
        self.verification.right += 1
        graded = self._grade_for_all(solution)
        self.is_sound &= len(graded) == len(self.ids)
        for student_id, judged in graded:
            if judged.checks and (judged.status != "passed" or judged.mistakes):
                self.is_sound = False
                lost = [check for check in judged.checks if check.status != "passed"]
                why = [
                    f"{c.name}: {c.message} {c.evidence.text if c.evidence else ''}"
                    for c in lost[:1]
                ]
                errors = [c.error for c in lost[:1] if c.error and c.error.type]
                why += [f"{each.type}: {each.text}" for each in errors]
                self._problem(
                    f"{solution.name} is right, but scores {judged.score:g} for the id "
                    f"{student_id}. {' '.join([*why, *judged.notes])}"
                )
                return

    def _try_wrong(self, solution: Solution) -> None:
        row = MatrixRow(solution.name)
        self.verification.rows.append(row)
        unpunished = []
        for student_id, judged in self._grade_for_all(solution):
            row.best_score = max(row.best_score, judged.score)
            row.failed |= {check.name for check in judged.checks if check.status != "passed"}
            if judged.score >= judged.max_score:
                unpunished.append(student_id)
            if judged.mistakes[:1] != [solution.mistake]:
                row.named, row.named_instead = False, next(iter(judged.mistakes), "nothing")
            examples = [each.example for each in judged.diagnoses[:1] if each.example]
            row.example_sizes += [each.size for each in examples if each.size is not None]
        if unpunished:
            self._problem(
                f"{solution.name} is wrong, but gets full marks for {len(unpunished)} of "
                f"{len(self.ids)} ids, such as {unpunished[0]}. Add a check that traps it."
            )

    def _try_earlier_editions(self) -> None:
        """Tries the reference on each earlier pool. The same ids expose any cache by id."""
        path = self.exercise.solution
        for number in editions_for(self.exercise, "")[:-1] if path.is_file() else ():
            for student_id, judged in self._grade_for_all(Solution(path), number):
                if judged.status != "passed":
                    self._problem(
                        f"on the pool before[{number}], solution scores {judged.score:g} for the "
                        f"id {student_id}. Work on that handout would lose points."
                    )
                    break

    def _try_junk(self) -> None:
        passing = []
        for junk in _JUNK if self.verification.checks else ():
            source = "\n".join(
                f"def {answer.name}(*_):\n    return {junk}"
                if answer.kind == "function"
                else _JUNK_CLASS.format(name=answer.name, junk=junk)
                if answer.kind == "class"
                else f"{answer.name} = {junk}"
                for answer in self.exercise.spec.answers
            )
            judged = self._grade(f"answering {junk}", source, self.ids[0], "en")
            if judged and judged.max_score and judged.score >= judged.max_score:
                passing.append(junk)
        for junk in passing[:1] if self.exercise.material else passing:
            self._weakness(f"answering {junk} to everything gets full marks.")

    def _grade_for_all(
        self, solution: Solution, number: int = NEWEST
    ) -> list[tuple[str, ExerciseResult]]:
        course = self.grader.course
        found = []
        for index, student_id in enumerate(self.ids):
            try:
                with edition(number):
                    source = source_of(course, self.exercise, solution.path, student_id)
            except GraderError as error:
                self._problem(str(error))
                break
            except Exception:
                self._problem(f"{solution.path} does not load.\n{traceback.format_exc(-2)}")
                break
            lang = course.settings.languages[index % len(course.settings.languages)]
            if judged := self._grade(solution.name, source, student_id, lang, number):
                found.append((student_id, judged))
        return found

    def _grade(
        self, label: str, source: str, student_id: str, lang: str, number: int = NEWEST
    ) -> ExerciseResult | None:
        cells = [identity(student_id, stamp_of(self.grader.assignment, number)), source]
        slow = self._slow_checks(source)
        self.grader.suite.known_to_pass = {name for name in slow if slow[name] in self.passed}
        result = self.grader.grade_cells(cells, "solution.ipynb", student_id, lang)
        for judged in result.exercises:
            self.passed |= {
                slow[c.name] for c in judged.checks if c.name in slow and c.status == "passed"
            }
        if result.status != "graded" or result.staff_notes:
            details = "\n".join(result.staff_notes or result.notes).strip().splitlines()[-8:]
            self._problem(
                "\n".join([f"{label} breaks the checks, which must never raise.", *details])
            )
        return result.exercises[0] if result.exercises else None

    def _slow_checks(self, source: str) -> dict[str, tuple[str, ...]]:
        """Each check with `depends_on`: its name, then every statement that those answers need."""
        answers = {answer.name: wanted(answer) for answer in self.exercise.spec.answers}
        found = {}
        for check in self.grader.suite.checks[self.exercise.id]:
            if unknown := sorted(set(check.depends_on) - answers.keys()):
                raise GraderError(f"{check.name} depends on {unknown[0]}, which is not an answer.")
            if check.depends_on:
                read = read_cells([source], [answers[n] for n in check.depends_on], "slow.ipynb")
                needed = (each.source for each in read.program.statements if each.need)
                found[check.name] = (check.name, *needed)
        return found

    def _weakness(self, text: str) -> None:
        """The tests of an imported notebook are taken as they are, however little they ask."""
        found = self.verification
        (found.notes if self.exercise.material else found.problems).append(text)

    def _problem(self, text: str) -> None:
        self.verification.problems.append(text)
