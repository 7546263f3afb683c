"""Name a mistake by finding the mistaken program whose results match the student's.

The student's function runs on a few small cases, which are not those of the hidden checks. A
mistake is named only if it accounts, alone or with one other, for the results on all of them.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from types import ModuleType
from typing import Any, NamedTuple

from grader.checking import Failure, Finding, Mistake, Student
from searchkit.local import mistakes as shared
from searchkit.local.cases import Case, Law, Task
from searchkit.local.chance import surprise
from searchkit.local.evidence import evidence
from searchkit.local.expecting import SampleFailure, expect
from searchkit.local.sampling import START_MISSING, Rejection, Sample, first_rejection, take_sample
from searchkit.recordings import left_to_the_diagnosis, recording_beside
from searchlab.drivers.local import rebuilt
from searchlab.local import close

# These decide what is said, never a score.
_EXAMPLE_RISK = 1e-7
_MOST_SURPRISE = math.log(2 / 1e-5)
# The check has only to notice a mistake, which takes fewer runs than naming it.
_FEWER_RUNS = 4


class Raised(str):
    """A result that stands for the exception of this name."""


ENDLESS = Raised("Endless")


class WrongProgram(NamedTuple):
    """A program with one mistake or two. `law` gives its results on a case.

    `causes` has each of its mistakes, with the law of a program that makes only that one.
    """

    law: Callable[[Case], Law]
    causes: Sequence[tuple[Mistake, Callable[[Case], Law]]]


class SmallCases:
    """One task's `cases`, smallest first, and the wrong programs to compare the student's with."""

    def __init__(self, cases: Sequence[Case], programs: Sequence[WrongProgram] = ()) -> None:
        self.cases, self.task = cases, cases[0].task
        self._programs = programs

    def programs(self, mistakes: int) -> Iterable[WrongProgram]:
        """The wrong programs that make this many mistakes."""
        return (each for each in self._programs if len(each.causes) == mistakes)


def recorded(module_file: str, task: Task, *modules: ModuleType) -> SmallCases:
    """The task's part of small_cases.json. `modules` hold the exercise's own mistakes."""
    recording = recording_beside(module_file, task.name, shared, *modules)
    cases = [
        Case(task, rebuilt(described), law, runs)
        for (described, runs), law in zip(recording.cases, recording.right)
    ]
    programs = []
    for (mistake,), laws in recording.wrong:
        law = dict(zip(cases, laws)).__getitem__
        programs.append(WrongProgram(law, [(mistake, law)]))
    return SmallCases(cases, programs)


def expect_small_cases(student: Student, plans: Sequence[SmallCases]) -> None:
    """Fails at the first function that is wrong, among those that the student has written."""
    with left_to_the_diagnosis():
        for plan in [plan for plan in plans if student.has(plan.task.name)] or plans:
            brief = (replace(c, runs=math.ceil(c.runs / _FEWER_RUNS)) for c in plan.cases)
            expect(student, *brief)


def diagnose_with(
    student: Student, failures: Sequence[Failure], *plans: SmallCases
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


def _findings(student: Student, plan: SmallCases, failures: list[SampleFailure]) -> list[Finding]:
    samples = []
    for seed, case in enumerate(plan.cases):
        samples.append(take_sample(student, case, seed))
        if samples[-1].accident and samples[-1].accident.fault in ("timeout", "memory"):
            break
    rejections = [v for sample in samples if (v := first_rejection(sample, _EXAMPLE_RISK))]
    if not rejections:
        return [Finding(failure.mistake, [failure]) for failure in failures if failure.mistake]
    if plan.task.end_only and all(map(_gives_only_the_end, samples)):
        return [Finding(plan.task.end_only, failures, partial(evidence, rejections[0]))]
    of_substance = [each for each in rejections if not each.flaw.credit]
    shown = _modelled(plan, samples, of_substance) if of_substance else []
    # Any walk may happen to be legal with the start put in front. All of them must then make sense.
    makes_sense = shown or all(map(_lacks_only_the_start, of_substance))
    doubtful = (None,) if makes_sense else (None, START_MISSING)
    shown += [(r.flaw.mistake, r) for r in rejections if r.flaw.mistake not in doubtful][:1]
    return [
        Finding(mistake, failures, partial(evidence, rejection))
        for mistake, rejection in shown or [(None, rejections[0])]
    ]


def _gives_only_the_end(sample: Sample) -> bool:
    """Whether each result is a right walk's last state, or a last beam or one of its states."""
    ends = [Counter(w[-1] if isinstance(w[-1], tuple) else w[-1:]) for w in sample.case.law]
    return not sample.accident and all(
        any(Counter(result) == end if isinstance(result, tuple) else result in end for end in ends)
        for result in sample.counts
    )


def _lacks_only_the_start(rejection: Rejection) -> bool:
    case, counts = rejection.sample.case, rejection.sample.counts
    if not case.task.walk or rejection.accident or rejection.sample.start_missing:
        return False
    return counts.keys() <= {walk[1:] for walk in case.law}


def _modelled(
    plan: SmallCases, samples: list[Sample], rejections: list[Rejection]
) -> list[tuple[Mistake | None, Rejection]]:
    """Each mistake of the program that fits, with a case that it alone makes go wrong.

    Two mistakes together can mimic a third, so they are named only if each has such a case.
    """
    program = _best_fit(plan, samples)
    causes = program.causes if program else ()
    shown: dict[Mistake | None, Rejection] = {}
    for rejection in rejections:
        case = rejection.sample.case
        at_work = [mistake for mistake, law in causes if law(case) != case.law]
        if len(at_work) == 1:
            shown.setdefault(at_work[0], rejection)
    return list(shown.items()) if len(shown) == len(causes) else []


def _best_fit(plan: SmallCases, samples: list[Sample]) -> WrongProgram | None:
    """The program with one mistake that best accounts for the samples, or else with two."""
    for mistakes in (1, 2):
        fits = [(_misfit(each.law, samples), each) for each in plan.programs(mistakes)]
        misfit, best = min(fits, key=itemgetter(0), default=(math.inf, None))
        if misfit < math.inf:
            return best
    return None


def _misfit(law_of: Callable[[Case], Law], samples: list[Sample]) -> float:
    """How surprising the samples would be under these laws. Infinite if they rule them out."""
    total = 0.0
    for sample in samples:
        law = law_of(sample.case)
        seen: Counter[Any] = Counter()
        for result, count in sample.counts.items():
            seen[_as_in(law, result)] += count
        if sample.accident:
            seen[_raised(sample.accident)] += 1
        runs = seen.total()
        worst = max(surprise(seen[r], runs, min(law.get(r, 0), 1)) for r in {*law, *seen})
        if worst > _MOST_SURPRISE:
            return math.inf
        total += worst
    return total


def _as_in(law: Law, result: Any) -> Any:
    return result if result in law else next((r for r in law if close(result, r)), result)


def _raised(failure: Failure) -> Raised:
    if failure.fault in ("stopped", "timeout", "memory", "recursion"):
        return ENDLESS
    return Raised(failure.error.type if failure.error else "")
