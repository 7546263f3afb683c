from searchvault.search.causes.bidirectional import diagnose as diagnose
