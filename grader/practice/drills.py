"""What a practice question is, and the order in which they come."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from random import Random
from typing import Literal

from grader.course.modules import optional_module
from grader.errors import GraderError
from grader.result import Evidence


@dataclass(frozen=True)
class Verdict:
    """The marking of one typed answer. An unreadable answer is asked for again."""

    status: Literal["right", "wrong", "unreadable"]
    message: str = ""


@dataclass(frozen=True)
class Drill:
    """One practice question, with its solution and a way to mark an answer.

    `question.text` must stand alone, since a terminal shows no figure.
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


def topics_of(folders: Sequence[Path], wanted: Sequence[str] = ()) -> list[Topic]:
    """The topics of these exercises: those `wanted`, or else all of them."""
    hooks = [optional_module(folder, "practice") for folder in folders]
    topics = {topic.id: topic for hook in hooks if hook for topic in hook.topics()}
    if not topics:
        raise GraderError(
            "None of these exercises has practice questions. They come from an exercise's "
            "practice.py, which a handout leaves out."
        )
    for name in wanted:
        if name not in topics:
            close = get_close_matches(name, topics, n=1)
            advice = f"Did you mean {close[0]}?" if close else "See `grader practice --list`."
            raise GraderError(f"There is no topic named {name!r} here. {advice}")
    return [topics[name] for name in dict.fromkeys(wanted) or topics]


def session(topics: Sequence[Topic], rng: Random) -> Iterator[tuple[Topic, Drill]]:
    """Yields questions without end. Every topic comes up once before any comes up again."""
    streams = [(topic, topic.drills(rng)) for topic in topics]
    while streams:
        for topic, drills in rng.sample(streams, len(streams)):
            yield topic, next(drills)
