"""Practice questions. An exercise offers them through `topics()` in its hidden practice.py."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from grader.course import Exercise
from grader.course.modules import optional_module
from grader.result import Evidence


@dataclass(frozen=True)
class Verdict:
    """An unreadable answer is asked for again."""

    status: Literal["right", "wrong", "unreadable"]
    message: str = ""


@dataclass(frozen=True)
class Drill:
    """`question.text` must stand alone, since a terminal shows no figure."""

    question: Evidence
    answer: str
    working: str
    pitfalls: Sequence[str]
    mark: Callable[[str], Verdict]


@dataclass(frozen=True)
class Topic:
    """`drills(rng)` yields fresh questions without end, and never one that is graded."""

    id: str
    title: str
    drills: Callable[[Random], Iterator[Drill]]


def topics_of(exercises: Sequence[Exercise]) -> list[Topic]:
    hooks = [optional_module(exercise.folder, "practice") for exercise in exercises]
    return [topic for hook in hooks if hook for topic in hook.topics()]


def session(topics: Sequence[Topic], rng: Random) -> Iterator[tuple[Topic, Drill]]:
    """Every topic comes up once before any comes up again."""
    streams = [(topic, topic.drills(rng)) for topic in topics]
    while streams:
        for topic, drills in rng.sample(streams, len(streams)):
            yield topic, next(drills)
