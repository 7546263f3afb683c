from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchvault.functions import diagnose_functions

from .formulas import ADMISSIBLE, COMBINE, DOMINATES, INCONSISTENT


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_functions(student, failures, ADMISSIBLE, INCONSISTENT, DOMINATES, COMBINE)
