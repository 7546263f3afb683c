"""Judge depth-first searches, bounded or not, under any order of children."""

from searchkit.depthfirst.deepening import judge_deepening, judge_limited
from searchkit.depthfirst.plain import judge_dfs
from searchkit.depthfirst.thresholds import judge_ida_star
from searchkit.depthfirst.verdict import Judged

__all__ = ["Judged", "judge_deepening", "judge_dfs", "judge_ida_star", "judge_limited"]
