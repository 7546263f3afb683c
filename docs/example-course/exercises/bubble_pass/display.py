"""Picks each student's list. It goes into the handout, so it holds no answer."""

from grader.checking import Evidence, pick, translator

_ = translator(__file__)

# One pass sorts none of these.
POOL = [[5, 2, 8, 1, 6], [7, 4, 9, 3, 8], [6, 3, 1, 9, 4], [4, 8, 2, 7, 1]]


def list_for(student_id: str) -> list[int]:
    return list(pick(POOL, student_id, "bubble_pass"))


def display(student_id: str) -> Evidence:
    return Evidence(text=_("Your list: {values}", values=list_for(student_id)))
