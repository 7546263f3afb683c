"""Judges a heuristic by the nodes that it saves, whatever it costs."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("search_costs", student_id, "nodes_only")
