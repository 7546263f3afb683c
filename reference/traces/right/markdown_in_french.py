"""Numbered Markdown rows in lower case, under a heading and the starting frontier."""


def answer_sheet(student_id):
    import solution

    sheet = solution.answer_sheet(student_id)
    for name, value in sheet.items():
        if name.endswith("_table"):
            lines = ["– | S", *value.lower().replace(":", " = ").replace(",", " ;").splitlines()]
            rows = [f"| {step} | {line} |" for step, line in enumerate(lines)]
            sheet[name] = "\n".join(["| Étape | Retirée | Frontière (f) |", "|--|--|--|", *rows])
        elif name.endswith("_route"):
            sheet[name] = " → ".join(value.lower().split())
        else:
            sheet[name] = str(value).strip("[]").replace(",", " puis")
    return sheet
