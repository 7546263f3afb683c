"""What a check says: the student's function must be right on these cases."""

from __future__ import annotations

from random import Random

from grader.checking import Failure, Student, translator
from searchkit.local.cases import Case
from searchkit.local.chance import CHECK_RISK
from searchkit.local.evidence import evidence
from searchkit.local.sampling import Verdict, first_fault, take_sample
from searchkit.verdicts import gravest

_ = translator(__file__)

_NOT_WORTH_A_RETRY = ("missing", "timeout", "memory")


class CaseFailure(Failure):
    """Keeps the verdict, for the diagnosis to study."""

    def __init__(self, verdict: Verdict) -> None:
        accident = verdict.accident or Failure("")
        super().__init__(
            verdict.flaw.message,
            evidence=None if accident.fault == "missing" else evidence(verdict),
            mistake=verdict.flaw.mistake,
            credit=verdict.flaw.credit,
            error=accident.error,
            fault=accident.fault,
        )
        self.verdict = verdict


def expect(student: Student, rng: Random, *cases: Case) -> None:
    """Call it once in a check: it spends the check's whole share of the risk."""
    risk = CHECK_RISK / max(1, sum(case.counts_compared for case in cases))
    verdicts = (_verdict(student, case, rng.getrandbits(31), risk) for case in cases)
    if verdict := gravest(filter(None, verdicts)):
        raise CaseFailure(verdict)


def _verdict(student: Student, case: Case, seed: int, risk: float) -> Verdict | None:
    """The retry has the same seed, so a function that ignores the loan gets no second chance."""
    own = first_fault(take_sample(student, case, seed), risk)
    if not own or not case.loan or own.flaw.credit:
        return own
    if own.accident and own.accident.fault in _NOT_WORTH_A_RETRY:
        return own
    helped = first_fault(take_sample(student, case, seed, case.loan), risk)
    if helped and not helped.flaw.credit:
        return own
    note = _(
        "{name} was judged with a right {helper} in place of yours, so that a mistake in "
        "{helper} costs points only once.",
        name=case.task.name,
        helper=case.loan.name,
    )
    student.note(note)
    return helped
