"""Name the mistake in a best-first search from what it does."""

from searchvault.bestfirst.diagnosing import diagnose_search

__all__ = ["diagnose_search"]
