"""One student's judged answer to one exercise, with all that it takes to judge it again."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from grader.checking.forbidden import Rules
from grader.checking.suite import Judged, Suite
from grader.course import Exercise
from grader.result import ExerciseResult
from grader.slips.lines import Lines, source_of
from grader.submission import Statement, Submission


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
    def rules(self) -> Rules:
        return self.suite.rules[self.exercise.id]

    def allows(self, statements: Sequence[Statement], lines: Lines) -> bool:
        """Whether these lines, in place of the statements, bring no barred name into an answer."""
        if not self.exercise.spec.forbidden:
            return True
        sources = {
            old: source_of(line[:2] for line in lines if line.unit == unit)
            for unit, old in enumerate(statements)
        }
        edited = replace(self.submission, program=self.submission.program.reworded(sources))
        return self.rules.breaches(edited).uses.keys() <= self.judged.breaches.uses.keys()

    def likeness(self, statements: Sequence[Statement]) -> Hashable:
        """Equal for two answers that run alike on the common cases, and failed alike."""
        spec, submission = self.exercise.spec, self.submission
        failures = (each.failure for each in self.judged.of_code.values())
        return (
            (self.common_seed, self.edition, self.student if spec.personal else ""),
            (tuple(statements), submission.relied_on_by(each.name for each in spec.answers)),
            sha256(repr(submission.program.files).encode()).digest(),
            tuple((check, each.answers) for check, each in self.judged.of_code.items()),
            tuple(failure and (failure.fault or "wrong") for failure in failures),
        )

    @property
    def result(self) -> ExerciseResult:
        return self.judged.result
