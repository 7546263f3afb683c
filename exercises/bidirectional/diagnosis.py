from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchvault.thrifty.bidirectional import CLINIC


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return CLINIC.diagnose(student, failures)
