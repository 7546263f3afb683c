"""Believes that searching from both ends halves the nodes."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("search_costs", student_id, "halves_the_nodes")
