from searchvault.search.causes.ida_star import diagnose as diagnose
