"""What came of one call of the student's code."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from grader.checking.failures import Failure


@dataclass(frozen=True)
class Outcome:
    """What `Student.attempt` gives: a value, or else the failure to raise.

    It is plain data, and is not to be trusted. `record` is what the driver noted, up to any
    `failure`.
    """

    value: Any = None
    record: list[Any] = field(default_factory=list)
    failure: Failure | None = None
    printed: str = ""
