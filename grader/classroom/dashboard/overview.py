"""A class's totals, gathered one grade at a time so that no result stays in memory."""

from __future__ import annotations

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from grader.classroom.concerns import Concerns
from grader.classroom.gradebook import Attempt, ClassBook, Grade
from grader.classroom.moves import GradeChange, last_moves
from grader.classroom.notices import Notices
from grader.report.outline import signed
from grader.result import AdjustmentKind, Diagnosis, ExerciseResult
from grader.workers.summary import ExerciseSummary

BINS = 10
MISTAKES_SHOWN = 8
Link = Callable[[Grade], str]
WorkLink = Callable[[Grade, Attempt], str]


@dataclass(frozen=True, slots=True)
class StudentRow:
    """A student's row in the table. The last four are addresses, and may be empty."""

    name: str
    label: str
    mention: str
    status: str
    score: float | None
    max_score: float
    fraction: float | None
    is_final: bool
    exercises: list[float | None]
    remarks: list[str]
    report: str
    page: str
    work: str
    latest_work: str


@dataclass
class ExerciseTotals:
    """Pass rates are among those who `attempted` it. `sample` is one of their attempts."""

    attempted: int = 0
    earned: float = 0.0
    passed: Counter[str] = field(default_factory=Counter)
    sample: int | None = None


@dataclass
class MistakeTotals:
    """`sample` is the attempt with the smallest drawn example, and `size` that example's."""

    exercise: str
    id: str
    sample: int
    size: float = math.inf
    students: list[str] = field(default_factory=list)


class ClassOverview:
    def __init__(
        self,
        book: ClassBook,
        report_link: Link,
        work_link: WorkLink | None = None,
        student_link: Link | None = None,
    ):
        self.book = book
        self.outline = book.settings.outline
        self.parts = {part.id: part for part in self.outline.exercises}
        self.titles = self.outline.titles
        self.notices = book.settings.recall("notices", Notices) or Notices()
        self.concerns = Concerns(self.notices, self.title_of)
        self.lines: dict[str, StudentRow] = {}
        self.statuses: Counter[str] = Counter()
        self.fractions: list[float] = []
        self.exercises: dict[str, ExerciseTotals] = defaultdict(ExerciseTotals)
        # For each kind, the student, the exercise and the points.
        self.adjustments: dict[AdjustmentKind, list[tuple[str, str, float]]] = defaultdict(list)
        self._mistakes: dict[tuple[str, str], MistakeTotals] = {}
        self._by_name = set(self.notices.by_name)
        self._report_link, self._student_link = report_link, student_link
        self._work_link = work_link

    def add(self, grade: Grade) -> None:
        student, latest = grade.student, grade.attempts[-1] if grade.attempts else None
        self.statuses[grade.status] += 1
        self.concerns.add(grade)
        self.lines[student.key] = StudentRow(
            student.name or student.label,
            student.label,
            student.mention,
            grade.status,
            grade.score,
            grade.max_score,
            grade.fraction,
            not grade.unreviewed,
            [grade.exercises.get(part.id) for part in self.outline.exercises],
            self._remarks(grade),
            self._report_link(grade) if grade.summary else "",
            self._student_link(grade) if self._student_link else "",
            self._work(grade, grade.attempt or latest),
            self._work(grade, latest),
        )
        if grade.fraction is not None:
            self.fractions.append(grade.fraction)
        for name, (kind, points) in grade.adjustments.items():
            self.adjustments[kind].append((student.key, name, points))
        if grade.attempt and grade.summary:
            for exercise in grade.summary.exercises:
                if exercise.attempted:
                    self._count(exercise, student.key, grade.attempt.id)

    @property
    def moves(self) -> list[GradeChange]:
        return [move for move in last_moves(self.book) if move.student in self.lines]

    @property
    def median(self) -> float:
        return statistics.median(self.fractions)

    @property
    def mean(self) -> float:
        return statistics.fmean(self.fractions)

    @property
    def histogram(self) -> list[int]:
        counts = Counter(min(int(round(each * BINS, 6)), BINS - 1) for each in self.fractions)
        return [counts[index] for index in range(BINS)]

    def pass_rates(self, exercise: str) -> list[tuple[str, int]]:
        """Each check's title, and how many passed it."""
        totals = self.exercises[exercise]
        sample = self._exercise_result(totals.sample, exercise) if totals.sample else None
        return [(each.title, totals.passed[each.name]) for each in sample.checks] if sample else []

    def commonest_mistakes(self) -> list[tuple[MistakeTotals, Diagnosis]]:
        ranked = sorted(self._mistakes.values(), key=lambda each: -len(each.students))
        return [
            (mistake, diagnosis)
            for mistake in ranked[:MISTAKES_SHOWN]
            if (sample := self._exercise_result(mistake.sample, mistake.exercise))
            for diagnosis in [each for each in sample.diagnoses if each.mistake == mistake.id][-1:]
        ]

    def title_of(self, exercise: str) -> str:
        return self.titles.get(exercise, exercise)

    def _work(self, grade: Grade, attempt: Attempt | None) -> str:
        return self._work_link(grade, attempt) if attempt and self._work_link else ""

    def _count(self, exercise: ExerciseSummary, student: str, attempt: int) -> None:
        totals = self.exercises[exercise.id]
        totals.attempted += 1
        totals.earned += exercise.score
        totals.passed.update(name for name, passed in exercise.passed.items() if passed)
        totals.sample = totals.sample or attempt
        for name, size in exercise.mistakes.items():
            mistake = self._mistakes.setdefault(
                (exercise.id, name), MistakeTotals(exercise.id, name, attempt)
            )
            mistake.students.append(student)
            if size is not None and size < mistake.size:
                mistake.sample, mistake.size = attempt, size

    def _exercise_result(self, attempt: int, exercise: str) -> ExerciseResult | None:
        result = self.book.results.find(attempt)
        return next((e for e in result.exercises if e.id == exercise), None) if result else None

    def _remarks(self, grade: Grade) -> list[str]:
        attempt = grade.attempt
        rank = grade.attempts.index(attempt) + 1 if attempt else 0
        remarks = {
            f"attempt {rank} of {len(grade.attempts)}": len(grade.attempts) > 1,
            "late": grade.days_late or (attempt and attempt.late and not grade.extension),
            "draft": attempt and attempt.draft,
            "extension": grade.extension,
            "override": grade.overrides and grade.status != "excused",
            "to mark": grade.unreviewed,
            "matched by name": grade.student.key in self._by_name,
            grade.student.group: grade.student.group,
        }
        return [text for text, applies in remarks.items() if applies] + [
            f"{kind.replace('_', ' ')}: {self.title_of(exercise)} {signed(points)}"
            for exercise, (kind, points) in grade.adjustments.items()
        ]
