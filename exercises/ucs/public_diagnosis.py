from searchkit.diagnosis.causes.best_first import BY_G, diagnoser
from searchkit.search.referees.best_first import Ucs

diagnose = diagnoser(Ucs, BY_G)
