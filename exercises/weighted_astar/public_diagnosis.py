from searchkit.diagnosis.causes.best_first import weighted_diagnoser

diagnose = weighted_diagnoser()
