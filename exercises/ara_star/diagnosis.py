from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchvault.anytime.diagnosing import diagnose_anytime


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_anytime(student, failures)
