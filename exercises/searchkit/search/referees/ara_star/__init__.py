"""Anytime Repairing A*, judged by its bounds and by following its expansions round by round."""

from searchkit.search.referees.ara_star.case import AraStar, Scope

__all__ = ["AraStar", "Scope"]
