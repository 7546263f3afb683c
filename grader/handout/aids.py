"""Tells students of the aids that only some handouts have: watching their code, and practice."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from grader.course import Assignment, Course
from grader.i18n import translator

_ = translator(__file__)


class Aid(NamedTuple):
    """A section of the read-me and of the notebook's first cell, in Markdown."""

    title: str
    text: str


def aids_of(course: Course, assignment: Assignment, has_practice: bool) -> Iterator[Aid]:
    answers = [answer for each in assignment.exercises for answer in each.spec.answers]
    watchable = [answer for answer in answers if answer.parameters[:1] == ("problem",)]
    observed = [each.name for each in course.libraries if (each / "observer.py").is_file()]
    if watchable and observed:
        text = _(
            "`{call}` runs your function on a problem of your choice, and lets you step through "
            "it with your own code and variables. After the function, give the arguments that it "
            "takes. In a module, first write `from selfcheck import watch`, and the steps are "
            "printed. In a notebook, a cell that ends with a problem from `{library}` draws it.",
            call=f"watch({', '.join([watchable[0].name, *watchable[0].parameters])})",
            library=observed[-1],
        )
        yield Aid(_("Watch your code run"), text)
    if has_practice:
        text = _(
            "Practice questions are like the graded ones, but they are on nobody's paper and they "
            "do not count. Each is marked at once, and has a worked solution. In a notebook, "
            "`practice()` lists the topics. In a terminal, run `python -m selfcheck practice`."
        )
        yield Aid(_("Practice"), text)
