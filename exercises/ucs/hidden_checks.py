from searchvault.search.checks.ucs import *  # noqa: F403
