from pathlib import Path

import pytest

from grader.checking import Student, check
from searchvault.quiz.marking import cases, mark_answer

FOLDER = Path(__file__).parent


@check(points=1, personal=True)
@pytest.mark.parametrize(("name", "topic"), cases(FOLDER))
def test_question(student: Student, name: str, topic: object) -> None:
    """{name} · {topic}"""
    mark_answer(FOLDER, student, name)
