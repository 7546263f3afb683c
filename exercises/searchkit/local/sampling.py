"""Run the student's function on a case, and find the first thing wrong with its results."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

from grader.checking import Failure, Mistake, Student, translator
from searchkit.local.cases import Case, Flaw, RightHelper
from searchkit.local.chance import plausible_counts, surprise
from searchlab.local import close
from searchlab.local.trials import MOST_CALLS

_ = translator(__file__)

_REPEATS = 64
# What a right algorithm earns when only the form of its result, or its generator, is wrong.
FORM_CREDIT = 0.5

START_MISSING = Mistake(
    "start_missing",
    _.lazy("The list leaves out where the search began"),
    _.lazy("The steps are legal, but the list opens after the first one, which is then lost."),
    _.lazy("What should your list hold before any step is taken?"),
)
IGNORES_GENERATOR = Mistake(
    "ignores_generator",
    _.lazy("The random numbers do not come from rng"),
    _.lazy(
        "The same seed gave different results. A run that cannot be repeated cannot be debugged "
        "or compared with another."
    ),
    _.lazy("Where does each of your random numbers come from?"),
)


@dataclass(frozen=True)
class Sample:
    """How often each result came in the runs of one case, up to any `accident` that ended them."""

    case: Case
    seed: int
    counts: Counter[Any]
    accident: Failure | None
    repeatable: bool = True
    start_missing: bool = False


@dataclass(frozen=True)
class Rejection:
    """Why a sample is refused.

    `result` is the wrong one. If only its count is wrong, `allowed` holds the plausible counts.
    """

    sample: Sample
    flaw: Flaw
    result: Any = None
    allowed: range | None = None
    accident: Failure | None = None


def take_sample(
    student: Student, case: Case, seed: int, helper: RightHelper | None = None
) -> Sample:
    task = case.task
    repeats = min(_REPEATS, case.runs) if case.counts_compared else 0
    runaway = str(task.runaway).format(count=MOST_CALLS)
    if task.driver:
        outcome = student.attempt(task.driver, task.name, runaway, *case.arguments)
    else:
        options = {
            "runs": case.runs,
            "seed": seed if task.random else None,
            "unordered": task.unordered,
        }
        stand_in = tuple(helper) if helper else None
        outcome = student.attempt(
            "searchlab.drivers.local:sample",
            task.name,
            runaway,
            described(case.arguments),
            options,
            repeats,
            stand_in,
        )
    try:
        counts = Counter(outcome.record)
    except TypeError:
        counts = Counter()
    if not outcome.failure and counts.total() != case.runs:
        unreadable = _("{name} returned something that the checks cannot read.", name=task.name)
        return Sample(case, seed, Counter(), Failure(unreadable))
    repeatable = not repeats or outcome.value == outcome.record[:repeats]
    if mended := _with_start(case, counts):
        return Sample(case, seed, mended, outcome.failure, repeatable, start_missing=True)
    return Sample(case, seed, counts, outcome.failure, repeatable)


def first_rejection(sample: Sample, risk: float) -> Rejection | None:
    """A right function is rejected with a chance of at most `risk` for each count compared."""
    rejection = _wrong_results(sample, risk)
    name = sample.case.task.name
    if sample.start_missing and not (rejection and rejection.accident):
        # The counts are of mended results, and only what the student returned may be shown.
        message = _("The list from {name} must open with the start.", name=name)
        flaw = Flaw(message, mistake=START_MISSING, credit=0 if rejection else FORM_CREDIT)
        return Rejection(sample, flaw, next(iter(sample.counts))[1:])
    if not rejection and not sample.repeatable:
        message = _("{name} gives different results from the same seed.", name=name)
        return Rejection(sample, Flaw(message, mistake=IGNORES_GENERATOR, credit=FORM_CREDIT))
    return rejection


def _wrong_results(sample: Sample, risk: float) -> Rejection | None:
    case = sample.case
    for result in sample.counts:
        if flaw := case.task.judge(result, *case.arguments) or _impossible(case, result):
            return Rejection(sample, flaw, result)
    if sample.accident:
        return Rejection(sample, Flaw(sample.accident.message), accident=sample.accident)
    return _most_implausible(sample, risk) if case.counts_compared else None


def described(arguments: tuple[Any, ...]) -> list[tuple[str | None, Any]]:
    """The arguments as plain data, which the driver builds them from again."""
    return list(map(_described, arguments))


def _described(argument: Any) -> tuple[str | None, Any]:
    if not is_dataclass(argument):
        return None, argument
    return type(argument).__name__, [getattr(argument, f.name) for f in fields(argument) if f.init]


def _with_start(case: Case, counts: Counter[Any]) -> Counter[Any] | None:
    """The results with the start put in front, if that is all that every one of them lacks."""
    if not case.task.walk or not all(isinstance(result, tuple) for result in counts):
        return None
    start = tuple(sorted(case.arguments[1])) if case.task.unordered else case.arguments[1]
    if all(result[:1] == (start,) for result in counts):
        return None
    judge = case.task.judge
    mended = Counter({(start, *result): count for result, count in counts.items()})
    if not all(judge(result, *case.arguments) for result in counts):
        return None
    return None if any(judge(result, *case.arguments) for result in mended) else mended


def _impossible(case: Case, result: Any) -> Flaw | None:
    if not case.law or result in case.law or any(close(result, right) for right in case.law):
        return None
    if case.task.random:
        return Flaw(_("{name} gave a result that the rules never give.", name=case.task.name))
    return Flaw(_("{name} returned a wrong value.", name=case.task.name))


def _most_implausible(sample: Sample, risk: float) -> Rejection | None:
    case, counts = sample.case, sample.counts
    result = max(case.law, key=lambda each: surprise(counts[each], case.runs, case.law[each]))
    allowed = plausible_counts(case.runs, case.law[result], risk)
    if counts[result] in allowed:
        return None
    if len(counts) == 1 and max(case.law.values()) < 0.99:
        message = _("{name} gave the same result on every run, where chance should play a part.")
    else:
        message = _("Each result of {name} is possible, but they come with the wrong frequencies.")
    return Rejection(sample, Flaw(message.format(name=case.task.name)), result, allowed)
