"""Believes that no search goes deeper than the solution."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("search_costs", student_id, "depth_of_the_goal")
