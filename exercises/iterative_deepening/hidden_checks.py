from searchvault.search.checks.iterative_deepening import *  # noqa: F403
