"""Judge Anytime Repairing A* by its results, and by replaying its expansions round by round."""

from searchkit.anytime.judging import Judged, judge
from searchkit.anytime.results import Case

__all__ = ["Case", "Judged", "judge"]
