"""A row names a town that is not on the map."""


def answer_sheet(student_id):
    import solution

    sheet = solution.answer_sheet(student_id)
    return {"ucs_table": sheet["ucs_table"].replace("G:", "Z:")}
