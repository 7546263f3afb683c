from searchvault.search.causes.dfs import diagnose as diagnose
