from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.recordings import Recording
from searchvault.functions import recordings_of

from .formulas import FRONTS, KNEES
from .public_diagnosis import explain


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return explain(student, failures, FRONTS.small_cases, KNEES.small_cases)


def recordings() -> dict[str, Recording]:
    return recordings_of(FRONTS, KNEES)
