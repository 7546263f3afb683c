"""One student's judged answer to one exercise, with all that it takes to judge it again."""

from __future__ import annotations

from dataclasses import dataclass

from grader.checking.suite import Judged, Suite
from grader.course import Exercise
from grader.result import ExerciseResult
from grader.submission import Submission


@dataclass(frozen=True)
class Work:
    suite: Suite
    exercise: Exercise
    submission: Submission
    student: str
    seed: str
    edition: int
    judged: Judged

    @property
    def common_seed(self) -> str:
        """The seed without the student's id, which is its last line."""
        return self.seed.rpartition("\n")[0]

    @property
    def result(self) -> ExerciseResult:
        return self.judged.result
