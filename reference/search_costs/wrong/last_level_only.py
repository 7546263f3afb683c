"""Counts only the deepest level of each tree."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("search_costs", student_id, "last_level_only")
