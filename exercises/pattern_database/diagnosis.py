from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.functions import concerning
from searchkit.functions.diagnosing import diagnose_functions, merged
from searchkit.recordings import Recording

from . import public_diagnosis
from .estimates import ESTIMATE
from .judge import ADDITIVE, PLAIN
from .tables import recording


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    estimates = concerning(ESTIMATE.function.name, failures)
    tables = public_diagnosis.diagnose(student, failures)
    return merged([*tables, *diagnose_functions(student, estimates, ESTIMATE.small_cases)])


def recordings() -> dict[str, Recording]:
    """The right results of pattern_estimate would give its rule away."""
    return {function: recording(function) for function in (PLAIN, ADDITIVE)}
