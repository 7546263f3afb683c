"""Every answer is text, with decimal commas, spaced thousands and capital letters."""


def answer_sheet(student_id):
    from searchvault.quiz.sheets import sheet

    def typed(answer):
        if isinstance(answer, str):
            return answer.upper().replace(", ", " et ")
        return f" {answer:_} ".replace("_", "\u202f").replace(".", ",")

    return {name: typed(answer) for name, answer in sheet("search_costs", student_id).items()}
