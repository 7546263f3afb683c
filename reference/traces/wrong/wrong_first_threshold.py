"""The thresholds start from 0."""


def answer_sheet(student_id):
    import solution

    sheet = solution.answer_sheet(student_id)
    return {"ida_thresholds": [0, *sheet["ida_thresholds"]]}
