"""Letters come in a list, backward, and numbers have commas between thousands."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    return {
        name: answer.split(", ")[::-1] if isinstance(answer, str) else f"{answer:,}"
        for name, answer in sheet("search_costs", student_id).items()
    }
