from searchvault.search.causes.sma_star import diagnose as diagnose
