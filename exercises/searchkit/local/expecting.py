"""What a check says: the student's function must be right on these cases."""

from __future__ import annotations

from grader.checking import Failure, Student, translator
from searchkit.local.cases import Case
from searchkit.local.chance import CHECK_RISK
from searchkit.local.evidence import evidence
from searchkit.local.sampling import Rejection, first_rejection, take_sample
from searchkit.search.flaws import gravest

_ = translator(__file__)

_NOT_WORTH_A_RETRY = ("missing", "timeout", "memory")


class SampleFailure(Failure):
    """What a check raises for a rejected sample. The diagnosis reads its `rejection`."""

    def __init__(self, rejection: Rejection) -> None:
        accident = rejection.accident or Failure("")
        super().__init__(
            rejection.flaw.message,
            evidence=None if accident.fault == "missing" else evidence(rejection),
            mistake=rejection.flaw.mistake,
            credit=rejection.flaw.credit,
            error=accident.error,
            fault=accident.fault,
        )
        self.rejection = rejection


def expect(student: Student, *cases: Case) -> None:
    """Fail the check unless the student's function is right on every case.

    Call it once in a check: it spends the check's whole risk of refusing a right answer by chance.
    Every student gets the same seeds, so that a borderline count has the same verdict for all.
    """
    risk = CHECK_RISK / max(1, sum(case.counts_compared for case in cases))
    rejections = (_rejection(student, case, seed, risk) for seed, case in enumerate(cases))
    if rejection := gravest(filter(None, rejections)):
        raise SampleFailure(rejection)


def _rejection(student: Student, case: Case, seed: int, risk: float) -> Rejection | None:
    """The retry has the same seed, so a function that never calls the helper gains nothing."""
    own = first_rejection(take_sample(student, case, seed), risk)
    if not own or not case.helper or own.flaw.credit:
        return own
    if own.accident and own.accident.fault in _NOT_WORTH_A_RETRY:
        return own
    helped = first_rejection(take_sample(student, case, seed, case.helper), risk)
    if helped and not helped.flaw.credit:
        return own
    note = _(
        "{name} was judged with a right {helper} in place of yours, so that a mistake in "
        "{helper} costs points only once.",
        name=case.task.name,
        helper=case.helper.name,
    )
    student.note(note)
    return helped
