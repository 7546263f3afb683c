from searchvault.search.causes.ara_star import diagnose as diagnose
