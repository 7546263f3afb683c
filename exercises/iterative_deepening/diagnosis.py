from searchvault.search.causes.iterative_deepening import diagnose as diagnose
