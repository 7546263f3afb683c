from searchkit.search.referees.best_first import Greedy
from searchvault.search.causes.best_first import BY_H, diagnoser

diagnose = diagnoser(Greedy, BY_H)
