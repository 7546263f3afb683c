from bubble_pass.display import list_for


def answer_sheet(student_id: str) -> dict[str, object]:
    return {"after_one_pass": sorted(list_for(student_id))}
