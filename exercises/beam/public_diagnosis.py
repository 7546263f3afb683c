from searchkit.diagnosis.causes.beam import diagnose as diagnose
