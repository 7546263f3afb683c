from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.bestfirst import weighted
from searchvault.bestfirst import diagnose_search


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_search(student, failures, *map(weighted, (2, 1, 0, 1.5, 0.5)))
