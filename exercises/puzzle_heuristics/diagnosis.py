from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.functions.diagnosing import diagnose_functions
from searchkit.recordings import Recording
from searchvault.functions import recordings_of

from .formulas import GRID, MANHATTAN, MISPLACED


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_functions(
        student, failures, *(key.small_cases for key in (MISPLACED, MANHATTAN, GRID))
    )


def recordings() -> dict[str, Recording]:
    return recordings_of(MISPLACED, MANHATTAN, GRID)
