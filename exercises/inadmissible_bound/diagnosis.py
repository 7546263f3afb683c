from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.functions.diagnosing import diagnose_functions
from searchkit.recordings import Recording
from searchvault.functions import recordings_of

from .formulas import KEY


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_functions(student, failures, KEY.small_cases)


def recordings() -> dict[str, Recording]:
    return recordings_of(KEY)
