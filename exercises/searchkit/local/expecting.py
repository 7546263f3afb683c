"""What a check says: the student's function must be right on these cases."""

from __future__ import annotations

from random import Random

from grader.checking import Failure, Student
from searchkit.local.cases import Case
from searchkit.local.chance import CHECK_RISK
from searchkit.local.evidence import evidence
from searchkit.local.sampling import Verdict, first_fault, take_sample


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
    """Call it once in a check: it spends the check's whole share of the risk.

    A slip of form keeps its partial credit only if every case is otherwise right.
    """
    risk = CHECK_RISK / max(1, sum(case.counts_compared for case in cases))
    slip = None
    for case in cases:
        verdict = first_fault(take_sample(student, case, rng.getrandbits(31)), risk)
        if verdict and not verdict.flaw.credit:
            raise CaseFailure(verdict)
        slip = slip or verdict
    if slip:
        raise CaseFailure(slip)
