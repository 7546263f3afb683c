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
from itertools import combinations
from typing import Any

from grader.checking import Failure, Finding, Mistake, Student
from searchkit.local import Case, CaseFailure, Task
from searchkit.local.cases import Law
from searchkit.local.chance import surprise
from searchkit.local.evidence import evidence
from searchkit.local.sampling import Sample, Verdict, first_fault, take_sample
from searchlab.local import close
from searchvault.local.laws import Accident, Endless, Faults, Model

# These decide what is said, never a score.
_EXAMPLE_RISK = 1e-7
_MOST_SURPRISE = math.log(2 / 1e-5)


@dataclass(frozen=True, eq=False)
class Syllabus:
    """`lessons` are cases of one task, smallest first. `variants` are further forms of mistakes."""

    lessons: Sequence[Case]
    model: Model | None = None
    mistakes: Sequence[Mistake] = ()
    variants: Sequence[str] = ()

    @property
    def task(self) -> Task:
        return self.lessons[0].task


def diagnose_with(
    student: Student, failures: Sequence[Failure], *syllabuses: Syllabus
) -> list[Finding]:
    findings = [
        Finding(f.mistake, [f], f.example)
        for f in failures
        if not isinstance(f, CaseFailure) and (f.mistake or f.example)
    ]
    for syllabus in syllabuses:
        own = [
            failure
            for failure in failures
            if isinstance(failure, CaseFailure)
            and failure.verdict.sample.case.task is syllabus.task
            and failure.fault not in ("missing", "signature")
        ]
        if own:
            findings += _findings(student, syllabus, own)
    merged: dict[object, Finding] = {}
    for finding in findings:
        key = finding.mistake.id if finding.mistake else id(finding)
        first = merged.get(key, Finding(finding.mistake, [], finding.example))
        merged[key] = Finding(first.mistake, [*first.failures, *finding.failures], first.example)
    return sorted(merged.values(), key=lambda each: (each.mistake is None, -len(each.failures)))


def _findings(student: Student, syllabus: Syllabus, failures: list[CaseFailure]) -> list[Finding]:
    samples = []
    for seed, lesson in enumerate(syllabus.lessons):
        samples.append(take_sample(student, lesson, seed))
        if samples[-1].accident and samples[-1].accident.fault in ("timeout", "memory"):
            break
    verdicts = [v for sample in samples if (v := first_fault(sample, _EXAMPLE_RISK))]
    if not verdicts:
        return [Finding(failure.mistake, [failure]) for failure in failures if failure.mistake]
    findings = list(_modelled(syllabus, samples, verdicts, failures))
    named = next((verdict for verdict in verdicts if verdict.flaw.mistake), None)
    if named:
        findings.append(Finding(named.flaw.mistake, failures, partial(evidence, named)))
    return findings or [Finding(None, failures, partial(evidence, verdicts[0]))]


def _modelled(
    syllabus: Syllabus, samples: list[Sample], verdicts: list[Verdict], failures: list[CaseFailure]
) -> Iterator[Finding]:
    verdicts = [verdict for verdict in verdicts if not verdict.flaw.credit]
    if not syllabus.model or not verdicts:
        return
    mistakes = {mistake.id: mistake for mistake in syllabus.mistakes}
    for fault in _best_theory(syllabus, samples):
        telling = (
            verdict
            for verdict in verdicts
            if _law(syllabus, verdict.sample.case, frozenset([fault])) != verdict.sample.case.law
        )
        example = partial(evidence, next(telling, verdicts[0]))
        yield Finding(mistakes[fault.partition("__")[0]], failures, example)


def _best_theory(syllabus: Syllabus, samples: list[Sample]) -> Sequence[str]:
    faults = [*(mistake.id for mistake in syllabus.mistakes), *syllabus.variants]
    for size in (1, 2):
        misfits = {
            theory: _misfit(syllabus, frozenset(theory), samples)
            for theory in combinations(faults, size)
        }
        best = min(misfits, key=misfits.__getitem__, default=())
        if best and misfits[best] < math.inf:
            return best
    return ()


def _misfit(syllabus: Syllabus, faults: Faults, samples: list[Sample]) -> float:
    total = 0.0
    for sample in samples:
        law = _law(syllabus, sample.case, faults)
        seen: Counter[Any] = Counter()
        for result, count in sample.counts.items():
            seen[_as_in(law, result)] += count
        if sample.accident:
            seen[_accident(sample.accident)] += 1
        worst = max(surprise(seen[r], seen.total(), min(law.get(r, 0), 1)) for r in {*law, *seen})
        if worst > _MOST_SURPRISE:
            return math.inf
        total += worst
    return total


def _as_in(law: Law, result: Any) -> Any:
    return result if result in law else next((r for r in law if close(result, r)), result)


def _accident(failure: Failure) -> Accident:
    if failure.fault in ("stopped", "timeout", "memory", "recursion"):
        return Accident(Endless.__name__)
    return Accident(failure.error.type if failure.error else "")


@cache
def _law(syllabus: Syllabus, lesson: Case, faults: Faults) -> Law:
    assert syllabus.model
    return syllabus.model.law(lesson.arguments, faults)
