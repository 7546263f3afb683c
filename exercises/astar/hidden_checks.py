from searchvault.search.checks.astar import *  # noqa: F403
