"""Name a function's mistake: find the wrong formula that gives the same results."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from grader.checking import Failure, Finding, Student, by_mistake, translator
from searchkit.functions import Function, concerning, expect_values, written
from searchkit.functions import mistakes as shared
from searchkit.recordings import Recording, left_to_the_diagnosis, recording_beside

_ = translator(__file__)

# What a wrong formula gives where code with this mistake may return anything, or raise.
ANYTHING: Any = ...


@dataclass(frozen=True)
class SmallCases:
    """Cases that anyone may see, with what one function gives on them, right and wrong."""

    function: Function
    recording: Recording

    def explain(self, student: Student, failures: Sequence[Failure]) -> list[Finding]:
        function, cases = self.function, self.recording.cases
        outcome = student.attempt("searchlab.drivers.bulk:try_each", function.name, cases)
        results = [each[:1] for each in outcome.record if isinstance(each, list)]
        seen = zip(cases, self.recording.right, results)
        wrong = next((each for each in seen if not self._predicts(*each[1:])), None)
        if not wrong or not any(results):
            return by_mistake(failures)
        case, right, got = wrong
        example = function.evidence(case, right, written(*got) if got else _("an exception"))
        for (first, *others), predicted in self.recording.wrong:
            if len(results) == len(cases) and all(map(self._predicts, predicted, results)):
                return [Finding(first, failures, example), *(Finding(m, failures) for m in others)]
        return [Finding(None, failures, example)]

    def _predicts(self, predicted: Any, got: list[Any]) -> bool:
        return predicted is ANYTHING or bool(got and self.function.same(got[0], predicted))


def recorded(module_file: str, function: Function, *modules: ModuleType) -> SmallCases:
    """The function's part of small_cases.json. `modules` hold the exercise's own mistakes."""
    return SmallCases(function, recording_beside(module_file, function.name, shared, *modules))


def expect_small_cases(student: Student, *plans: SmallCases) -> None:
    """Fails at the first function that is wrong, among those that the student has written."""
    with left_to_the_diagnosis():
        for plan in [plan for plan in plans if student.has(plan.function.name)] or plans:
            expect_values(student, plan.function, zip(plan.recording.cases, plan.recording.right))


def diagnose_functions(
    student: Student, failures: Sequence[Failure], *plans: SmallCases
) -> list[Finding]:
    """Explain each function's failures by its small cases. The others keep what checks said."""
    findings, left = [], list(failures)
    for plan in plans:
        if own := concerning(plan.function.name, left):
            left = [failure for failure in left if failure not in own]
            findings += plan.explain(student, own)
    return merged([*findings, *by_mistake(left)])


def merged(findings: Sequence[Finding]) -> list[Finding]:
    """A mistake that is made in two functions is told once. Named causes come first."""
    kept: dict[object, Finding] = {}
    for index, finding in enumerate(findings):
        first = kept.setdefault(finding.mistake or index, finding)
        if first is not finding:
            failures = [*first.failures, *finding.failures]
            example = first.example or finding.example
            kept[finding.mistake] = Finding(first.mistake, failures, example)
    return sorted(kept.values(), key=lambda finding: finding.mistake is None)
