from searchkit.search.referees.best_first import AStar
from searchvault.search.causes.best_first import BY_F, diagnoser

diagnose = diagnoser(AStar, BY_F, w=1)
