from grader.checking import Evidence, QuestionBlock, Table, translator

from .judge import runs_for

_ = translator(__file__)


def display(student_id: str) -> list[QuestionBlock]:
    rows = [
        [name, str(run.generated), str(run.depth)]
        for name, runs in runs_for(student_id).items()
        for run in runs
    ]
    columns = [_("Heuristic"), _("Nodes generated"), _("Depth")]
    text = _(
        "Give each heuristic’s mean b*, to two decimals, and name the one that guides A* better."
    )
    table = Table(_("Your six runs of A* on the 8-puzzle"), columns, rows)
    answers = ["mean_b_h1", "mean_b_h2", "better_heuristic"]
    return [QuestionBlock(answers, _("Compare two heuristics"), Evidence(text, tables=[table]))]
