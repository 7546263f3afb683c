from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.functions.diagnosing import diagnose_functions
from searchkit.recordings import Recording
from searchvault.functions import recordings_of

from .formulas import ADMISSIBLE, COMBINE, DOMINATES, INCONSISTENT


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_functions(
        student,
        failures,
        *(key.small_cases for key in (ADMISSIBLE, INCONSISTENT, DOMINATES, COMBINE)),
    )


def recordings() -> dict[str, Recording]:
    """One right result of combine_heuristics would give its rule away."""
    return recordings_of(ADMISSIBLE, INCONSISTENT, DOMINATES)
