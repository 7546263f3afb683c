"""The computed answer to each of the student's questions."""


def answer_sheet(student_id: str) -> dict[str, object]:
    from searchvault.quiz.sheets import sheet

    return sheet("search_costs", student_id)
