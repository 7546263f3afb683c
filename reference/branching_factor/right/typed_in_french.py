"""Means with a decimal comma, one of them without quotes."""


def answer_sheet(student_id):
    import solution

    sheet = solution.answer_sheet(student_id)
    return {
        "mean_b_h1": f"{sheet['mean_b_h1']:.3f}".replace(".", ","),
        "mean_b_h2": tuple(map(int, str(sheet["mean_b_h2"]).split("."))),
        "better_heuristic": sheet["better_heuristic"].upper() + " ",
    }
