from bubble_pass.display import list_for

why_it_ends = """
Each pass carries the largest remaining value to its final place. After n - 1 passes, one value and
one place are left.
"""


def answer_sheet(student_id: str) -> dict[str, object]:
    values = list_for(student_id)
    for i in range(len(values) - 1):
        if values[i] > values[i + 1]:
            values[i], values[i + 1] = values[i + 1], values[i]
    return {"after_one_pass": values}
