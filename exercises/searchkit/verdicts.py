"""A judged run, for searches that work in rounds or depth first."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from grader.checking import Failure
from grader.result import Evidence
from searchkit.paths import Flaw, Run


@dataclass(frozen=True)
class Verdict(ABC):
    """`symptom` names the rule that was broken. Only a diagnosis says why it was."""

    run: Run
    flaw: Flaw | None = None
    symptom: str = ""

    @property
    @abstractmethod
    def wrong_result(self) -> bool:
        """Whether the answer itself is wrong, and not only the way to it."""

    @abstractmethod
    def evidence(self, drawn: bool = False, replayed: bool = False) -> Evidence:
        """The failed run, told."""


def expect_flawless(verdicts: Iterable[Verdict], drawn: bool = False) -> None:
    """A slip of form keeps its partial credit only if every run is otherwise right."""
    misformed = None
    for verdict in verdicts:
        if verdict.flaw and not verdict.flaw.credit:
            raise _failure(verdict, drawn)
        if verdict.flaw:
            misformed = misformed or verdict
    if misformed:
        raise _failure(misformed, drawn)


def _failure(verdict: Verdict, drawn: bool) -> Failure:
    assert verdict.flaw
    cause = verdict.flaw.cause
    if cause and cause.fault == "missing":
        return cause
    return verdict.flaw.failure(verdict.evidence(drawn))


def at_most(value: float, limit: float) -> bool:
    """Values this close are a tie: a sum rounds differently as it is written differently."""
    return value <= limit + 1e-9 * (1 + abs(limit))


def as_number(value: object) -> float | None:
    """None for anything that could not be a weight or a cost."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return value if abs(value) < 1e300 or value == float("inf") else None
