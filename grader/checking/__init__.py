"""What an exercise's checks are written with."""

from grader.checking.failures import Failure, Finding, Mistake, show
from grader.checking.marks import check
from grader.checking.student import Outcome, Student

__all__ = ["Failure", "Finding", "Mistake", "Outcome", "Student", "check", "show"]
