"""Name a mistake by finding the mistaken program whose results match the student's.

The student's function runs on a few smallest cases, which are not those of the hidden checks. A
mistake is named only if it accounts, alone or with one other, for the results on all of them.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from operator import itemgetter
from typing import Any

from grader.checking import Failure, Finding, Student
from searchkit.local import Case, SampleFailure, Task
from searchkit.local.cases import Law
from searchkit.local.chance import surprise
from searchkit.local.evidence import evidence
from searchkit.local.sampling import Rejection, Sample, first_rejection, take_sample
from searchlab.local import close
from searchvault.local.models import Endless, Model, Raised
from searchvault.wrong_rules import WrongRules, mixtures

# These decide what is said, never a score.
_EXAMPLE_RISK = 1e-7
_MOST_SURPRISE = math.log(2 / 1e-5)


@dataclass(frozen=True)
class DiagnosisPlan:
    """How to diagnose one task: its `cases`, smallest first, and the mistakes to look for."""

    cases: Sequence[Case]
    causes: Sequence[WrongRules[Model]] = ()

    @property
    def task(self) -> Task:
        return self.cases[0].task


def diagnose_with(
    student: Student, failures: Sequence[Failure], *plans: DiagnosisPlan
) -> list[Finding]:
    findings = [
        Finding(f.mistake, [f], f.example)
        for f in failures
        if not isinstance(f, SampleFailure) and (f.mistake or f.example)
    ]
    for plan in plans:
        own = [
            failure
            for failure in failures
            if isinstance(failure, SampleFailure)
            and failure.rejection.sample.case.task is plan.task
            and failure.fault not in ("missing", "signature")
        ]
        if own:
            findings += _findings(student, plan, own)
    merged: dict[object, Finding] = {}
    for finding in findings:
        key = finding.mistake.id if finding.mistake else id(finding)
        first = merged.get(key, Finding(finding.mistake, [], finding.example))
        merged[key] = Finding(first.mistake, [*first.failures, *finding.failures], first.example)
    return sorted(merged.values(), key=lambda each: (each.mistake is None, -len(each.failures)))


def _findings(
    student: Student, plan: DiagnosisPlan, failures: list[SampleFailure]
) -> list[Finding]:
    samples = []
    for seed, case in enumerate(plan.cases):
        samples.append(take_sample(student, case, seed))
        if samples[-1].accident and samples[-1].accident.fault in ("timeout", "memory"):
            break
    rejections = [v for sample in samples if (v := first_rejection(sample, _EXAMPLE_RISK))]
    if not rejections:
        return [Finding(failure.mistake, [failure]) for failure in failures if failure.mistake]
    findings = list(_modelled(plan, samples, rejections, failures))
    named = next((rejection for rejection in rejections if rejection.flaw.mistake), None)
    if named:
        findings.append(Finding(named.flaw.mistake, failures, partial(evidence, named)))
    return findings or [Finding(None, failures, partial(evidence, rejections[0]))]


def _modelled(
    plan: DiagnosisPlan,
    samples: list[Sample],
    rejections: list[Rejection],
    failures: list[SampleFailure],
) -> Iterator[Finding]:
    rejections = [each for each in rejections if not each.flaw.credit]
    for cause in _best_fit(plan, samples) if rejections else ():
        showing_it = (
            each
            for each in rejections
            if _law(cause.rules, each.sample.case) != each.sample.case.law
        )
        yield Finding(cause.mistake, failures, partial(evidence, next(showing_it, rejections[0])))


def _best_fit(plan: DiagnosisPlan, samples: list[Sample]) -> Sequence[WrongRules[Model]]:
    """The mistake that best accounts for the samples, or else two together, or else none."""
    for count in (1, 2):
        fits = [(_misfit(model, samples), each) for each, model in mixtures(plan.causes, count)]
        misfit, best = min(fits, key=itemgetter(0), default=(math.inf, ()))
        if misfit < math.inf:
            return best
    return ()


def _misfit(model: Model, samples: list[Sample]) -> float:
    """How surprising the samples would be from this model. Infinite if they rule it out."""
    total = 0.0
    for sample in samples:
        law = _law(model, sample.case)
        seen: Counter[Any] = Counter()
        for result, count in sample.counts.items():
            seen[_as_in(law, result)] += count
        if sample.accident:
            seen[_raised(sample.accident)] += 1
        worst = max(surprise(seen[r], seen.total(), min(law.get(r, 0), 1)) for r in {*law, *seen})
        if worst > _MOST_SURPRISE:
            return math.inf
        total += worst
    return total


def _as_in(law: Law, result: Any) -> Any:
    return result if result in law else next((r for r in law if close(result, r)), result)


def _raised(failure: Failure) -> Raised:
    if failure.fault in ("stopped", "timeout", "memory", "recursion"):
        return Raised(Endless.__name__)
    return Raised(failure.error.type if failure.error else "")


@cache
def _law(model: Model, case: Case) -> Law:
    return model.law(case.arguments)
