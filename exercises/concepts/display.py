from pathlib import Path

from grader.checking import Evidence
from searchkit.quiz import display_paper


def display(student_id: str) -> Evidence:
    return display_paper(Path(__file__).parent, student_id)
