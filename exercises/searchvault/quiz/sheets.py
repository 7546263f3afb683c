"""Answer sheets for the solutions under reference/."""

from __future__ import annotations

from searchkit.quiz import Question, paper
from searchvault.quiz.marking import solved
from searchvault.quiz.pools import EXERCISES


def questions(exercise_id: str, student_id: str) -> list[Question]:
    return paper(EXERCISES / exercise_id, student_id)


def sheet(exercise_id: str, student_id: str, mistake: str = "") -> dict[str, object]:
    """The answers of a student who has this one misconception, or none."""
    return {each.name: answer_to(each, mistake) for each in questions(exercise_id, student_id)}


def answer_to(question: Question, mistake: str = "") -> float | str:
    solution = solved(question)
    distractors = [each.answer for each in solution.distractors if each.mistake == mistake]
    if question.form.kind == "number":
        value: float = distractors[0] if distractors else solution.answer
        return round(value, question.form.places)
    if question.form.kind == "one":
        chosen = {distractors[0] if distractors else solution.answer}
    else:
        chosen = solution.answer ^ set(distractors[:1])
    return ", ".join(letter for letter, key in question.letters.items() if key in chosen) or "none"
