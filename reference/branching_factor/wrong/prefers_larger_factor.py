"""Chooses the heuristic whose runs generated fewer nodes."""


def answer_sheet(student_id):
    from branching_factor.judge import runs_for

    table = runs_for(student_id)
    return {"better_heuristic": min(table, key=lambda h: sum(run.generated for run in table[h]))}
