from grader.checking import Evidence

from .judge import EXAMPLE, GOAL, boards


def display(student_id: str) -> Evidence:
    return boards(EXAMPLE, GOAL)
