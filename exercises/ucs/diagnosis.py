from searchkit.search.referees.best_first import Ucs
from searchvault.search.causes.best_first import BY_G, diagnoser

diagnose = diagnoser(Ucs, BY_G)
