"""Raises the threshold of IDA* by 1."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("concepts", student_id, "wrong_next_threshold")
