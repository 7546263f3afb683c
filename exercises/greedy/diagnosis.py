from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.bestfirst import GREEDY
from searchvault.bestfirst import diagnose_search


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_search(student, failures, GREEDY)
