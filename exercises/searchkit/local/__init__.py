"""Judge local searches by their steps and their distributions, never by one stream of numbers."""

from searchkit.local.cases import Case, Flaw, Loan, Task
from searchkit.local.expecting import CaseFailure, expect

__all__ = ["Case", "CaseFailure", "Flaw", "Loan", "Task", "expect"]
