"""Answers b to every question, even those that ask for a number."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return dict.fromkeys(sheet("search_costs", student_id), "b")
