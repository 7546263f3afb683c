"""What one class keeps by name: its outline, policy, publication and secret, among others."""

from __future__ import annotations

from typing import TypeVar

import msgspec
import sqlalchemy as sa

from grader.classroom.gradebook import tables
from grader.classroom.gradebook.database import Database
from grader.classroom.gradebook.records import Outline, Publication, Rules
from grader.classroom.policy import Policy
from grader.course import Course
from grader.course.secret import given_secret

T = TypeVar("T")


class ClassSettings:
    def __init__(self, database: Database, class_id: int) -> None:
        self._database = database
        self._class_id = class_id

    @property
    def outline(self) -> Outline:
        outline = self.recall("outline", Outline)
        assert outline, "a class is created with its outline"
        return outline

    @property
    def policy(self) -> Policy:
        return self.recall("policy", Policy) or Policy()

    @property
    def publication(self) -> Publication | None:
        return self.recall("publication", Publication)

    @property
    def rules(self) -> Rules:
        shared = self.recall("shared ids", frozenset[str]) or frozenset()
        return Rules(self.outline, self.policy, self.publication, shared)

    def describe_publication(self) -> str:
        if publication := self.publication:
            return f"The answers were published on {self.policy.local_time(publication.at)}."
        if self.outline.disclosure == "full":
            return "Reports show the right answers at once."
        return "The right answers are not published."

    def secret(self, course: Course) -> str:
        """The class keeps the secret that it began with, unless the variable gives another."""
        stored = self._setting("secret")
        kept = stored and msgspec.json.decode(stored, type=str | None)
        if stored is None:
            secret = course.secret
        else:
            secret = given_secret() or (course.settings.secret if kept is None else kept)
        if secret != kept:
            self.remember("secret", secret)
        return secret

    def remember(self, name: str, value: object) -> None:
        """Keep any JSON value with the class."""
        row = {
            "class_id": self._class_id,
            "name": name,
            "value": msgspec.json.encode(value).decode(),
        }
        self._database.upsert(tables.settings, [row], ["class_id", "name"], keep=False)

    def recall(self, name: str, kind: type[T]) -> T | None:
        value = self._setting(name)
        return None if value in (None, "null") else msgspec.json.decode(value or "", type=kind)

    def _setting(self, name: str) -> str | None:
        query = sa.select(tables.settings.c.value).filter_by(class_id=self._class_id, name=name)
        return next((row.value for row in self._database.all(query)), None)
