"""Name a function's mistake: find the wrong formula that gives the same results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from grader.checking import Failure, Finding, Mistake, Student, by_mistake, translator
from searchkit.functions import Case, Function, concerning, expect_values, written

_ = translator(__file__)

# From a theory: code with this mistake may return anything here, or raise.
ANYTHING = object()


@dataclass(frozen=True)
class Theory:
    """What the function returns with these mistakes."""

    mistakes: tuple[Mistake, ...]
    formula: Callable[..., Any]


@dataclass(frozen=True)
class Subject:
    """`probes` are cases that anyone may see. They and the `theories` come simplest first."""

    function: Function
    truth: Callable[..., Any]
    theories: Sequence[Theory]
    probes: Callable[[], Sequence[Case]]

    def expect(self, student: Student, cases: Iterable[Case]) -> None:
        expect_values(student, self.function, [(case, self.truth(*case)) for case in cases])

    def explain(self, student: Student, failures: Sequence[Failure]) -> list[Finding]:
        name, same, cases = self.function.name, self.function.same, self.probes()
        outcome = student.attempt("searchlab.drivers.bulk:try_each", name, cases)
        seen = [
            (case, self.truth(*case), result[:1])
            for case, result in zip(cases, outcome.record)
            if isinstance(result, list)
        ]
        wrong = [
            (case, right, got) for case, right, got in seen if not (got and same(got[0], right))
        ]
        if not wrong or not any(got for _case, _right, got in seen):
            return by_mistake(failures)
        case, right, got = wrong[0]
        example = self.function.evidence(case, right, written(*got) if got else _("an exception"))
        for theory in self.theories if len(seen) == len(cases) else ():
            if all(self._predicts(theory, case, got) for case, _right, got in seen):
                first, *others = theory.mistakes
                return [Finding(first, failures, example), *(Finding(m, failures) for m in others)]
        return [Finding(None, failures, example)]

    def _predicts(self, theory: Theory, case: Case, got: list[Any]) -> bool:
        predicted = theory.formula(*case)
        return predicted is ANYTHING or bool(got and self.function.same(got[0], predicted))


def theory(mistake: Mistake, formula: Callable[..., Any]) -> Theory:
    return Theory((mistake,), formula)


def diagnose_functions(
    student: Student, failures: Sequence[Failure], *subjects: Subject
) -> list[Finding]:
    """Failures that concern none of the subjects keep what their checks said."""
    findings, left = [], list(failures)
    for subject in subjects:
        if own := concerning(subject.function.name, left):
            left = [failure for failure in left if failure not in own]
            findings += subject.explain(student, own)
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
