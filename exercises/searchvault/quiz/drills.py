"""Fresh questions for `grader practice`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random

from grader.checking import Evidence, translator
from grader.practice import Drill, Topic, Verdict
from searchkit.quiz import Given, Question, load_pool
from searchkit.quiz.practice import mark_letters, mark_number
from searchkit.quiz.questions import written
from searchvault.quiz.families import FAMILIES
from searchvault.quiz.family import Family
from searchvault.quiz.marking import right_answer, solved

_ = translator(__file__)

# A family with few variants would run out if it avoided all that it has asked.
_REMEMBERED = 8


def topics_of(folder: Path) -> list[Topic]:
    topics = []
    for entry in load_pool(folder):
        family, graded = FAMILIES[entry.form.family], [each.given for each in entry.variants]
        topics.append(Topic(family.id, str(family.topic), partial(_drills, family, graded)))
    return topics


def fresh_questions(family: Family, graded: list[Given], rng: Random) -> Iterator[Question]:
    """Endless new questions, of which none is on anyone's paper."""
    asked: list[Given] = []
    while True:
        variant = family.variant(rng, graded + asked[-_REMEMBERED:])
        asked.append(variant.given)
        yield Question(_("Your answer"), family.form, variant)


def _drills(family: Family, graded: list[Given], rng: Random) -> Iterator[Drill]:
    for question in fresh_questions(family, graded, rng):
        working = f"{family.rule}\n{solved(question).working}"
        yield Drill(
            Evidence(text=question.text, figures=question.figures(question.topic)),
            right_answer(question),
            working,
            _pitfalls(question),
            _marker(question),
        )


def _pitfalls(question: Question) -> list[str]:
    solution = solved(question)
    if question.form.kind == "number":
        places = question.form.places
        return [f"{written(round(d.answer, places))} — {d.reason}." for d in solution.distractors]
    reason = {each.answer: each.reason for each in solution.distractors}
    right = {solution.answer} if question.form.kind == "one" else solution.answer
    return [f"({x}) — {reason[key]}." for x, key in question.letters.items() if key not in right]


def _marker(question: Question) -> Callable[[str], Verdict]:
    """Marks from plain data, so that a handout can do so without the solver."""
    solution = solved(question)
    if question.form.kind == "number":
        wrong = [(each.answer, each.reason) for each in solution.distractors]
        slack = FAMILIES[question.form.family].slack
        return partial(mark_number, question.name, solution.answer, slack, wrong)
    reason = {each.answer: each.reason for each in solution.distractors}
    right = {solution.answer} if question.form.kind == "one" else solution.answer
    options = {
        letter: (question.label(key), key in right, reason.get(key, ""))
        for letter, key in question.letters.items()
    }
    return partial(mark_letters, question.name, options)
