"""A bundle's settings, and what each platform's module must provide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Literal, Protocol, cast

import msgspec

from grader.result import Result, StudentDisclosure

Visibility = Literal["visible", "after_due_date", "after_published", "hidden"]


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """bundle.json. `visibility` is that of hidden checks. It and lateness are Gradescope's."""

    platform: str
    assignment: str
    exercises: tuple[str, ...]
    lang: str = "en"
    disclosure: StudentDisclosure = "examples"
    allow_unconfined: bool = False
    visibility: Visibility = "visible"
    percent_per_day: float = 0.0
    cap_percent: float = 100.0
    grace_minutes: int = 0


@dataclass(frozen=True)
class HandIn:
    """`ids` are all that the platform calls the student or their group, the steadiest first."""

    files: Path
    ids: Sequence[str] = ()


class Platform(Protocol):
    """`place` is the folder that the platform lays out for one submission.

    `output` is given the staff's result, and shows of it what `settings` and the platform allow.
    """

    STAFF_READ_STDERR: bool

    def hand_in(self, place: Path, scratch: Path) -> HandIn: ...

    def output(self, result: Result, settings: Settings, place: Path | None) -> str: ...


def platform(name: str) -> Platform:
    return cast(Platform, import_module(f"{__package__}.{name}"))
