from searchkit.diagnosis.causes.best_first import BY_DEPTH, diagnoser
from searchkit.search.referees.best_first import Bfs

diagnose = diagnoser(Bfs, BY_DEPTH)
