"""Stops A* as soon as it generates the goal."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return sheet("concepts", student_id, "goal_test_on_generation")
