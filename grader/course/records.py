"""A course's JSON files as typed records. The schemas in grader/schemas validate them first."""

from __future__ import annotations

import sys
from typing import Literal

import msgspec

from grader.i18n import SOURCE_LANGUAGE, current_language
from grader.result import StudentDisclosure

Translated = str | dict[str, str]


def localized(text: Translated) -> str:
    """The text in the current language, or else in one that it was written in."""
    if isinstance(text, str):
        return text
    return text.get(current_language()) or text.get(SOURCE_LANGUAGE) or next(iter(text.values()))


class Criterion(msgspec.Struct, frozen=True):
    text: Translated
    points: float


class Answer(msgspec.Struct, frozen=True):
    """A name that the student defines: code, a value, or work for a person to mark."""

    name: str
    kind: Literal["function", "class", "value", "written"]
    summary: Translated
    parameters: tuple[str, ...] = ()
    starter: str = "None"
    rubric: tuple[Criterion, ...] = ()
    cell: Literal["markdown", "code"] | None = None

    @property
    def is_code(self) -> bool:
        return self.kind in ("function", "class")


class SpecLimits(msgspec.Struct, frozen=True):
    seconds: float = 4.0
    memory_mb: int = 512


class Spec(msgspec.Struct, frozen=True):
    id: str
    title: Translated
    points: float
    answers: tuple[Answer, ...]
    limits: SpecLimits = SpecLimits()
    imports: tuple[str, ...] = ()
    personal: bool = False
    material: str = ""
    forbidden: tuple[str, ...] = ()


class AssignedExercise(msgspec.Struct, frozen=True):
    id: str
    weight: float = 1.0


class Shares(msgspec.Struct, frozen=True):
    """What a slip keeps at least, and another algorithm at most. The defaults change no score."""

    slip: float = 0.0
    other_algorithm: float = 1.0


class AssignmentFile(msgspec.Struct, frozen=True):
    title: Translated
    exercises: tuple[AssignedExercise, ...]
    disclosure: StudentDisclosure = "examples"
    shares: Shares = Shares()


class CourseFile(msgspec.Struct, frozen=True):
    title: Translated
    extends: str = ""
    secret: str = ""
    languages: tuple[str, ...] = ()
    library: str | None = None
    public_packages: tuple[str, ...] = ()
    packages: tuple[str, ...] | None = None
    python: str = "{}.{}".format(*sys.version_info)
    newest_python: str = ""
