"""Counts the root among the generated nodes."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("search_costs", student_id, "root_counted")
