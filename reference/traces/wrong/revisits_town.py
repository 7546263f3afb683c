"""S joins the frontier again."""


def answer_sheet(student_id):
    import solution

    sheet = solution.answer_sheet(student_id)
    lines = sheet["bfs_table"].splitlines()
    lines[1:] = [f"{line}, S" for line in lines[1:]]
    return {"bfs_table": "\n".join(lines)}
