from searchvault.search.checks.weighted_astar import *  # noqa: F403
