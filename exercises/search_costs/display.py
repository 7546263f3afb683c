from pathlib import Path

from grader.checking import QuestionBlock
from searchkit.quiz import display_paper


def display(student_id: str) -> list[QuestionBlock]:
    return display_paper(Path(__file__).parent, student_id)
