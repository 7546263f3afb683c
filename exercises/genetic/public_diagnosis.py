from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchkit.local.diagnosing import SmallCases, diagnose_with, recorded

from . import judge_mistakes
from .judge import CROSSOVER, FITNESS, MUTATE, ROULETTE
from .judge_generations import EVOLVE


def small_cases() -> list[SmallCases]:
    tasks = (FITNESS, ROULETTE, CROSSOVER, MUTATE, EVOLVE)
    return [recorded(__file__, task, judge_mistakes) for task in tasks]


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_with(student, failures, *small_cases())
