from searchkit.diagnosis.causes.iterative_deepening import diagnose as diagnose
