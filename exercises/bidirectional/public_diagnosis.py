from searchkit.diagnosis.causes.bidirectional import diagnose as diagnose
