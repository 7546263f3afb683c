"""The one pipeline of every path search: a case is run, a referee follows it, a verdict is told."""

from searchkit.search.case import Case, Path, Run
from searchkit.search.flaws import Flaw
from searchkit.search.judging import SearchFailure, Verdict, expect, judge
from searchkit.search.referee import Referee

__all__ = ["Case", "Flaw", "Path", "Referee", "Run", "SearchFailure", "Verdict", "expect", "judge"]
