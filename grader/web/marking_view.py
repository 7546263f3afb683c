"""What a marker has chosen to see. All of it is in the address, so it needs no script."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from flask import abort, request, url_for

from grader.classroom.answers import AnswerToMark, written_answers
from grader.classroom.gradebook import marks
from grader.classroom.piles import Pile, questions_of, shares_of
from grader.web.host import host
from grader.web.marking_text import is_personal

LONGEST_TRAIL = 20


@dataclass(frozen=True)
class View:
    """`mode` is empty to go through the unmarked answers, `review` for the marked ones (only those
    marked `by` someone, if given), or `one` to stay on an answer. `trail` has the numbers of the
    students whose answers came before.
    """

    question: str = ""
    share: str = ""
    names: str = ""
    mode: str = ""
    by: str = ""
    trail: str = ""

    def url(self, endpoint: str = "marking.unmarked", **changes: object) -> str:
        values: dict[str, Any] = asdict(self) | changes
        return url_for(endpoint, **{name: value for name, value in values.items() if value})

    def start(self, endpoint: str = "marking.unmarked", **changes: object) -> str:
        """The address of a fresh round, with the same question and students."""
        return View(self.question, self.share, self.names).url(endpoint, **changes)

    def after(self, number: int) -> str:
        if self.mode == "one":
            return self.url(answer=number)
        return self.url(after=number, trail=".".join([*self._steps, f"{number}"][-LONGEST_TRAIL:]))

    def before(self) -> str:
        *earlier, last = self._steps or [""]
        return last and self.url(answer=last, trail=".".join(earlier))

    @property
    def _steps(self) -> list[str]:
        return re.findall(r"[0-9]+", self.trail)


class Selection:
    """The answers that the request's view chooses. It reads the class's summaries once."""

    def __init__(self, question: str = "") -> None:
        self.book = host().book
        asked = View(**{name: request.args.get(name, "") for name in asdict(View())})
        if request.method == "POST" and "after" in request.args:
            # The form was refused, so the step that its address takes was not taken.
            asked = replace(asked, trail=asked.trail.rpartition(".")[0])
        with self.book.database.reading():
            self.numbers = self.book.students.numbers()
            self.shares = shares_of(self.book)
            share = asked.share if asked.share in self.shares else ""
            answers = written_answers(self.book, self.shares[share].students)
        self.questions = questions_of(answers, self.book.settings.outline)
        question = question or asked.question
        if question not in self.questions:
            question = self.first_waiting() or next(iter(self.questions), "")
        self.view = replace(asked, question=question, share=share)
        chosen = [each for each in answers if each.question == question]
        self.pile = Pile(chosen, bool(chosen) and is_personal(chosen[0].exercise))

    @cached_property
    def authors(self) -> marks.Authors:
        return marks.Authors(self.book)

    def first_waiting(self) -> str:
        return next((key for key, each in self.questions.items() if each.waiting), "")

    def number_of(self, answer: AnswerToMark) -> int:
        return self.numbers[answer.student.key]

    def numbered(self, number: str) -> AnswerToMark | None:
        return next((e for e in self.pile.answers if f"{self.number_of(e)}" == number), None)

    def require(self, number: str) -> AnswerToMark:
        return self.numbered(number) or abort(404)

    def marked(self) -> list[AnswerToMark]:
        """Those that a review goes through."""
        by = self.view.by
        return [
            each
            for each in self.pile.answers
            if each.mark and (not by or self.authors.name(each.student.key, each.mark) == by)
        ]

    def for_page(self) -> dict[str, object]:
        return {
            "view": self.view,
            "questions": self.questions,
            "question": self.questions.get(self.view.question),
            "shares": self.shares,
            "blank": sum(not each.digest and not each.mark for each in self.pile.answers),
            "policy": self.book.settings.policy,
        }
