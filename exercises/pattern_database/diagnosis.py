from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.functions import concerning
from searchvault.functions import diagnose_functions, merged

from .estimates import ESTIMATE
from .judge import ADDITIVE, PLAIN
from .tables import explain_table


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    tables = [
        explain_table(student, name, own)
        for name in (PLAIN, ADDITIVE)
        if (own := concerning(name, failures))
    ]
    estimates = concerning(ESTIMATE.function.name, failures)
    return merged([*tables, *diagnose_functions(student, estimates, ESTIMATE)])
