from searchkit.search.referees.best_first import Bfs
from searchvault.search.causes.best_first import BY_DEPTH, diagnoser

diagnose = diagnoser(Bfs, BY_DEPTH)
