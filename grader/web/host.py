"""What the staff pages need from whoever serves them: the LMS service, or `grader mark`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from flask import g

from grader.classroom.gradebook import ClassBook, Student
from grader.course import Course

# It does what a form asks, and returns what to tell the person.
Action = Callable[[], str]


@dataclass(frozen=True)
class Additions:
    """What a host adds to a page. Its `template` extends the page's own."""

    template: str = ""
    actions: Mapping[str, Action] = field(default_factory=dict)
    values: Callable[[], Mapping[str, object]] = dict


class Host(ABC):
    """One for each request.

    `by` names the visitor in the audit trail, and `marker` tells them from a colleague of the
    same name. `place` is the course or folder, for headings. `naming_page` is where a visitor can
    give their name, if the host cannot know it.
    """

    by: str
    marker: str
    place: str
    naming_page = ""

    @property
    @abstractmethod
    def book(self) -> ClassBook:
        """The only class that the visitor can reach."""

    @property
    @abstractmethod
    def course(self) -> Course:
        """Raises GraderError if it can no longer be read."""

    @abstractmethod
    def deciding(self, student: str | None = None) -> AbstractContextManager[None]:
        """One commit, as the class's only writer. What it changes then reaches the students."""

    @property
    @abstractmethod
    def links(self) -> list[tuple[str, str]]:
        """The endpoint and label of each page that only this host has."""

    def add_to_grades(self) -> Additions:
        return Additions()

    def add_to_settings(self) -> Additions:
        return Additions()

    def add_to_student(self, student: str) -> Additions:
        return Additions()

    def other_classes(self) -> list[tuple[str, ClassBook | None]]:
        """Other classes to compare work with, each with its book if the visitor may read it."""
        return []

    def filtered(self, students: list[Student]) -> list[Student]:
        """Those whom the host's own filters on the Grades page let through."""
        return students


def host() -> Host:
    current: Host = g.host
    return current
