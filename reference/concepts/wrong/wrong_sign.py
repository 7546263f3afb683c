"""Accepts a worse move with probability e^(Δ/T)."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("concepts", student_id, "wrong_sign")
