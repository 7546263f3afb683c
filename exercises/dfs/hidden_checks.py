from searchvault.search.checks.dfs import *  # noqa: F403
