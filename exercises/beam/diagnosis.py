from searchvault.search.causes.beam import diagnose as diagnose
