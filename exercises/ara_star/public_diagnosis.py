from searchkit.diagnosis.causes.ara_star import diagnose as diagnose
