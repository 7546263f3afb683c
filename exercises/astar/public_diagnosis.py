from searchkit.diagnosis.causes.best_first import BY_F, diagnoser
from searchkit.search.referees.best_first import AStar

diagnose = diagnoser(AStar, BY_F, w=1)
