from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchvault.functions import diagnose_functions

from .formulas import KEY


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_functions(student, failures, KEY)
