"""Counts the blank as a tile."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("concepts", student_id, "counts_blank")
