from searchkit.diagnosis.causes.dfs import diagnose as diagnose
