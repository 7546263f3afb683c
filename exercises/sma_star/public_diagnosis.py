from searchkit.diagnosis.causes.sma_star import diagnose as diagnose
