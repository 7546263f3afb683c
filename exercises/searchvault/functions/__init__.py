"""Name a function's mistake: find the wrong formula that gives the same results."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from grader.checking import Failure, Finding, Mistake, Student, by_mistake, translator
from searchkit.functions import Case, Function, concerning, expect_values, written

_ = translator(__file__)

# What a wrong formula gives where code with this mistake may return anything, or raise.
ANYTHING = object()


@dataclass(frozen=True)
class WrongFormula:
    """What a function computes when it has this mistake, and perhaps `also` a second one."""

    mistake: Mistake
    formula: Callable[..., Any]
    also: Mistake | None = None


@dataclass(frozen=True)
class AnswerKey:
    """The right formula of one function, and the wrong ones that students write instead.

    `probes` are cases that anyone may see. They and the `wrong_formulas` come simplest first.
    """

    function: Function
    truth: Callable[..., Any]
    wrong_formulas: Sequence[WrongFormula]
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
        for each in self.wrong_formulas if len(seen) == len(cases) else ():
            if all(self._predicts(each, case, got) for case, _right, got in seen):
                second = [Finding(each.also, failures)] if each.also else []
                return [Finding(each.mistake, failures, example), *second]
        return [Finding(None, failures, example)]

    def _predicts(self, wrong: WrongFormula, case: Case, got: list[Any]) -> bool:
        predicted = wrong.formula(*case)
        return predicted is ANYTHING or bool(got and self.function.same(got[0], predicted))


def diagnose_functions(
    student: Student, failures: Sequence[Failure], *keys: AnswerKey
) -> list[Finding]:
    """Explain each function's failures by its key. The others keep what their checks said."""
    findings, left = [], list(failures)
    for key in keys:
        if own := concerning(key.function.name, left):
            left = [failure for failure in left if failure not in own]
            findings += key.explain(student, own)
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
