from searchvault.search.checks.bfs import *  # noqa: F403
