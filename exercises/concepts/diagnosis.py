from collections.abc import Sequence

from grader.checking import Failure, Finding, Student
from searchvault.quiz.marking import diagnose_quiz


def diagnose(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    return diagnose_quiz(failures)
