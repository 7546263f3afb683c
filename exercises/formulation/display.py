from grader.checking import Evidence

from .judge_robot import EXAMPLE, draw_plan


def display(student_id: str) -> Evidence:
    return Evidence(figures=[draw_plan(EXAMPLE)])
