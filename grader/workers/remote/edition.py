"""What a sender and a worker must have in common: the grader and the course."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass

import msgspec

from grader.course import Course


@dataclass(frozen=True)
class Edition:
    """`fingerprints` has each assignment's, as they were when the edition was read."""

    id: str
    fingerprints: dict[str, str]

    @classmethod
    def of(cls, course: Course) -> Edition:
        named = {
            name: course.fingerprint(course.assignment(name)) for name in course.assignment_names
        }
        whole = course.fingerprint(course.select(exercises=course.exercise_ids))
        return cls(hashlib.sha256(msgspec.json.encode([whole, named])).hexdigest()[:16], named)
