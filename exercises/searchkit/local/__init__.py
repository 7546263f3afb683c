"""Judge local searches by their steps and their distributions, never by one stream of numbers."""

from searchkit.local.cases import Case, Flaw, RightHelper, Task
from searchkit.local.expecting import SampleFailure, expect

__all__ = ["Case", "Flaw", "RightHelper", "SampleFailure", "Task", "expect"]
