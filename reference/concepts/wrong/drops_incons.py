"""Leaves INCONS out of ARA*'s bound."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("concepts", student_id, "drops_incons")
