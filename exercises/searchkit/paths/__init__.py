"""For any search that returns a path: run it, read what it returned, and tell what went wrong."""

from searchkit.paths.flaws import Flaw, accident, read_path
from searchkit.paths.runs import Run, Search, budget_for, run_search
from searchkit.paths.telling import arrows, best_path, draw, label, snippet

__all__ = [
    "Flaw",
    "Run",
    "Search",
    "accident",
    "arrows",
    "best_path",
    "budget_for",
    "draw",
    "label",
    "read_path",
    "run_search",
    "snippet",
]
