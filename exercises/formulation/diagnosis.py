from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.functions import concerning
from searchvault.functions import diagnose_functions, merged

from . import robot
from .formulas import KEYS
from .judge_robot import ROBOT_ANSWERS


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    walks = concerning(ROBOT_ANSWERS, failures)
    others = [failure for failure in failures if failure not in walks]
    findings = diagnose_functions(student, others, *KEYS)
    return merged([*findings, *(robot.explain(student, walks) if walks else [])])
