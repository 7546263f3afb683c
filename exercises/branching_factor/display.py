from grader.checking import Evidence, Table, translator

from .judge import runs_for

_ = translator(__file__)


def display(student_id: str) -> Evidence:
    rows = [
        [name, str(run.generated), str(run.depth)]
        for name, runs in runs_for(student_id).items()
        for run in runs
    ]
    columns = [_("Heuristic"), _("Nodes generated"), _("Depth")]
    return Evidence(tables=[Table(_("Your six runs of A* on the 8-puzzle"), columns, rows)])
