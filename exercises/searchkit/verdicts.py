"""A judged run, and how a check's runs become its failure."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from grader.checking import Evidence, Failure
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


class _Credited(Protocol):
    @property
    def credit(self) -> float: ...


class _Ruling(Protocol):
    @property
    def flaw(self) -> _Credited | None: ...


R = TypeVar("R", bound=_Ruling)


def gravest(rulings: Iterable[R]) -> R | None:
    """A slip of form keeps its partial credit only if every run is otherwise right."""
    misformed = None
    for ruling in rulings:
        if ruling.flaw and not ruling.flaw.credit:
            return ruling
        if ruling.flaw:
            misformed = misformed or ruling
    return misformed


class FlawFailure(Failure):
    """A missing answer has no run to show, so `evidence` is not called for it."""

    def __init__(self, flaw: Flaw, evidence: Callable[[], Evidence]) -> None:
        plain = flaw.failure()
        super().__init__(
            plain.message,
            evidence=None if plain.fault == "missing" else evidence(),
            mistake=plain.mistake,
            credit=plain.credit,
            error=plain.error,
            fault=plain.fault,
        )


def expect_flawless(verdicts: Iterable[Verdict], drawn: bool = False) -> None:
    if verdict := gravest(verdicts):
        raise _failure(verdict, drawn)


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
