"""Checks a road's consistency in one direction only."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("concepts", student_id, "one_direction_only")
