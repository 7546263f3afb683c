from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.functions.diagnosing import SmallCases, diagnose_functions, recorded

from . import judge_mistakes
from .judge import OVERESTIMATES


def small_cases() -> list[SmallCases]:
    return [recorded(__file__, OVERESTIMATES, judge_mistakes)]


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_functions(student, failures, *small_cases())
