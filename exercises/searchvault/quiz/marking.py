"""Mark one answer, name the misconception behind it, and work the question through."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pytest

from grader.checking import Evidence, Failure, Finding, Mistake, Student, translator
from searchkit.answers import UNREADABLE, Blank, Unreadable
from searchkit.quiz import Question, load_pool
from searchkit.quiz.pool import question_of
from searchkit.quiz.questions import written
from searchvault.quiz.families import FAMILIES
from searchvault.quiz.family import Distractor, Solved

_ = translator(__file__)

TICKS_EVERYTHING = Mistake(
    "ticks_everything",
    _.lazy("More options were chosen than can be right"),
    _.lazy("A wrong option cancels what the right ones earn, so hedging gains nothing."),
    _.lazy("Which options can you rule out, and why?"),
)


class WrongAnswer(Failure):
    """An answer that could be read. It never states the right one: the example does."""

    def __init__(
        self, question: Question, typed: str, mistake: Mistake | None, credit: float = 0.0
    ) -> None:
        message = _("You answered {answer}, which is not right.", answer=typed)
        if credit:
            message = _("You answered {answer}, which is partly right.", answer=typed)
        super().__init__(message, mistake=mistake, credit=credit)
        self.question, self.typed = question, typed


def solved(question: Question) -> Solved:
    return FAMILIES[question.form.family].solve(**question.variant.given)


def cases(folder: Path) -> list[object]:
    """A check's parameters for each question: its answer's name, and its topic."""
    return [
        pytest.param(name, FAMILIES[form.family].topic, id=name)
        for name, form, _variants in load_pool(folder)
    ]


def mark_answer(folder: Path, student: Student, name: str) -> None:
    (entry,) = [each for each in load_pool(folder) if each.name == name]
    mark(question_of(entry, student.id), student.value(name))


def mark(question: Question, value: object) -> None:
    """Raises `WrongAnswer`, or `Unreadable` if the value is no answer to this question."""
    try:
        (_mark_number if question.form.kind == "number" else _mark_letters)(question, value)
    except Unreadable as failure:
        failure.mistake = None if isinstance(failure, Blank) else UNREADABLE
        raise


def _mark_number(question: Question, value: object) -> None:
    family, solution = FAMILIES[question.form.family], solved(question)
    typed = question.read_number(value, near=solution.answer)
    if not family.agree(typed, solution.answer):
        distractors = [each for each in solution.distractors if family.agree(typed, each.answer)]
        shown = written(typed, 6) if abs(typed) < 10**30 else "> 10^30" if typed > 0 else "< 0"
        raise WrongAnswer(question, shown, _mistake(question, distractors))


def _mark_letters(question: Question, value: object) -> None:
    solution, letters = solved(question), sorted(question.read_letters(value))
    chosen = {question.letters[letter] for letter in letters}
    single = question.form.kind == "one"
    right = {solution.answer} if single else solution.answer
    if chosen == right:
        return
    typed = ", ".join(f"({letter})" for letter in letters) or "∅"
    if len(chosen) >= (2 if single else len(question.letters)):
        raise WrongAnswer(question, typed, TICKS_EVERYTHING)
    # Ticks made blindly earn as much as they lose, however many there are.
    credit = len(chosen & right) / len(right)
    credit -= len(chosen - right) / (len(question.letters) - len(right))
    distractors = [each for each in solution.distractors if each.answer in chosen ^ right]
    raise WrongAnswer(
        question, typed, _mistake(question, distractors if chosen else []), max(0, credit)
    )


def _mistake(question: Question, distractors: Sequence[Distractor]) -> Mistake | None:
    if not distractors:
        return None
    family = FAMILIES[question.form.family]
    first, *others = dict.fromkeys(each.reason for each in distractors)
    why = " ".join([*(f"{reason}." for reason in others), str(family.rule)])
    return Mistake(distractors[0].mistake, first, f"{question.topic}\n{why}", str(family.hint))


def right_answer(question: Question) -> str:
    answer = solved(question).answer
    if question.form.kind == "number":
        return written(round(answer, question.form.places))
    right = {answer} if question.form.kind == "one" else answer
    return "\n".join(question.option(x) for x, key in question.letters.items() if key in right)


def diagnose_quiz(failures: Sequence[Failure]) -> list[Finding]:
    """A finding for each wrong answer, with its worked solution; one for each error of form."""
    findings = [
        Finding(shared, group)
        for shared in (UNREADABLE, TICKS_EVERYTHING)
        if (group := [failure for failure in failures if failure.mistake is shared])
    ]
    for failure in failures:
        if isinstance(failure, WrongAnswer) and failure.mistake is not TICKS_EVERYTHING:
            question, mistake = failure.question, failure.mistake
            working = solved(question).working
            if mistake:
                mistake = replace(mistake, title=f"{question.name} · {mistake.title}")
            else:
                working = f"{FAMILIES[question.form.family].rule}\n{working}"
            example = Evidence(
                text=f"{question.text}\n\n{_('Solution')}\n{working}",
                expected=right_answer(question),
                got=failure.typed,
                figures=question.figures(question.topic),
            )
            findings.append(Finding(mistake, [failure], example, question.heading))
    spread = Counter(failure.mistake.id for failure in failures if failure.mistake)
    return sorted(findings, key=lambda each: -spread[each.mistake.id] if each.mistake else 0)
