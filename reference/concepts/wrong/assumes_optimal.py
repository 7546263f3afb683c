"""Believes that every search returns a cheapest path."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("concepts", student_id, "assumes_optimal")
