from searchvault.search.causes.rbfs import diagnose as diagnose
