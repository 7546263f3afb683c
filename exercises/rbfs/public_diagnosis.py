from searchkit.diagnosis.causes.rbfs import diagnose as diagnose
