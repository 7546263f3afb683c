from searchkit.diagnosis.causes.ida_star import diagnose as diagnose
