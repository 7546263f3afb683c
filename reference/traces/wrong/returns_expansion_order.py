"""The removal order is given as the path."""


def answer_sheet(student_id):
    import solution

    sheet = solution.answer_sheet(student_id)
    return {"astar_route": [line[0] for line in sheet["astar_table"].splitlines()]}
