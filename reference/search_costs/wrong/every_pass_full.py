"""Takes every pass of iterative deepening to the full depth."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("search_costs", student_id, "every_pass_full")
