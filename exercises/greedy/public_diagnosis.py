from searchkit.diagnosis.causes.best_first import BY_H, diagnoser
from searchkit.search.referees.best_first import Greedy

diagnose = diagnoser(Greedy, BY_H)
