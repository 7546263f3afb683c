"""What a practice question is, and the order in which they come."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from random import Random
from typing import Literal

from grader.course.modules import optional_module
from grader.errors import GraderError
from grader.i18n import translator
from grader.result import Evidence, Table

_ = translator(__file__)


@dataclass(frozen=True)
class Verdict:
    """The marking of one typed answer. An unreadable answer is asked for again.

    An answer of several rows is `unfinished` while its rows are right and more are due. After a
    wrong row, `correction` has the right rows up to that one, from which the student goes on.
    `rows` shows the mark of each row.
    """

    status: Literal["right", "wrong", "unreadable", "unfinished"]
    message: str = ""
    correction: str = ""
    rows: Table | None = None


@dataclass(frozen=True)
class Drill:
    """One practice question, with its solution and a way to mark an answer.

    `question.text` must stand alone, since a terminal shows no figure. A handout can run `mark` if
    it is a `partial` of a function that ships, with plain data. Otherwise it compares what is
    typed with `answer`.
    """

    question: Evidence
    answer: str
    working: str
    pitfalls: Sequence[str]
    mark: Callable[[str], Verdict]


@dataclass(frozen=True)
class Topic:
    """A kind of practice question.

    `drills(rng)` yields fresh questions without end, and never one that is graded.
    """

    id: str
    title: str
    drills: Callable[[Random], Iterator[Drill]]


def topics_in(folder: Path) -> list[Topic]:
    """The topics that an exercise's practice.py offers."""
    hook = optional_module(folder, "practice")
    return list(hook.topics()) if hook else []


def topics_of(folders: Sequence[Path], wanted: Sequence[str] = ()) -> list[Topic]:
    """The topics of these exercises: those `wanted`, or else all of them."""
    offered: dict[str, list[Topic]] = {}
    for folder in folders:
        offered.setdefault(folder.name, []).extend(topics_in(folder))
    if not any(offered.values()):
        raise GraderError(
            "None of these exercises has practice questions. They come from an exercise's "
            "practice.py."
        )
    return chosen(offered, wanted)


def chosen(offered: Mapping[str, Sequence[Topic]], wanted: Sequence[str]) -> list[Topic]:
    """The topics that `wanted` names, or else all. An exercise's id stands for all its topics."""
    topics = {topic.id: topic for each in offered.values() for topic in each}
    known = {name: [topic.id for topic in each] for name, each in offered.items() if each}
    known |= {name: [name] for name in topics}
    for name in wanted:
        if name not in known:
            close = get_close_matches(name, known, n=1)
            advice = _("Choose among: {names}.", names=", ".join(topics))
            advice = _("Did you mean {name}?", name=close[0]) if close else advice
            problem = _("There is no topic named {name} here.", name=repr(name))
            raise GraderError(f"{problem} {advice}")
    ids = [each for name in wanted for each in known[name]]
    return [topics[name] for name in dict.fromkeys(ids) or topics]


def session(topics: Sequence[Topic], rng: Random) -> Iterator[tuple[Topic, Drill]]:
    """Yields questions without end. Every topic comes up once before any comes up again."""
    streams = [(topic, topic.drills(rng)) for topic in topics]
    while streams:
        for topic, drills in rng.sample(streams, len(streams)):
            yield topic, next(drills)


def answer_line(drill: Drill) -> str:
    """The answer with its label. One of several rows begins below the label."""
    return _("Answer: {answer}", answer="\n" * ("\n" in drill.answer) + drill.answer)
