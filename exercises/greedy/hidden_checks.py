from searchvault.search.checks.greedy import *  # noqa: F403
