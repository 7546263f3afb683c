"""Quizzes as students see them: a pool of questions with no answers, and a reader for replies."""

from searchkit.quiz.pool import display_paper, expect_readable, load_pool, paper
from searchkit.quiz.questions import Form, Given, Kind, Question, Variant

__all__ = [
    "Form",
    "Given",
    "Kind",
    "Question",
    "Variant",
    "display_paper",
    "expect_readable",
    "load_pool",
    "paper",
]
