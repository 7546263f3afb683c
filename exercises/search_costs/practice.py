from pathlib import Path

from grader.practice import Topic
from searchvault.quiz.drills import topics_of


def topics() -> list[Topic]:
    return topics_of(Path(__file__).parent)
