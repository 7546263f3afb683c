"""The verdict on one run: a referee follows its record, then rules on its result."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.checking import Student, show, translator
from searchkit.paths import Flaw, Run, accident, label, mistakes, read_path, snippet
from searchlab import Graph, Terrain
from searchlab.problem import State

_ = translator(__file__)
Path = list[State]
# Costs this close are a tie: a sum rounds differently as it is written differently.
TOLERANCE = 1e-9


class Referee(ABC):
    """Keeps the books that the rules imply. It chooses nothing: it is told each expansion."""

    @abstractmethod
    def see(self, event: Any) -> Flaw | None:
        """Take in one entry of the record, unless it breaks a rule."""

    @abstractmethod
    def finish(self, path: Path | None) -> Flaw | None:
        """Rule on the result, a real path or None, once the whole record is seen."""

    @abstractmethod
    def table(self) -> tuple[list[str], list[list[str]]]:
        """The books as they stand, as columns and rows."""


@dataclass(frozen=True)
class Case(ABC):
    """One problem, with the way to call the search on it and to judge the run."""

    problem: Graph | Terrain

    @abstractmethod
    def run(self, student: Student) -> Run: ...

    @abstractmethod
    def referees(self) -> Sequence[Referee]:
        """One for each accepted variant. A run is right if any of them accepts it."""

    def best(self) -> Path | None:
        """A path as good as the one promised, if one is and the problem is small."""
        return None

    def setting(self) -> str:
        return ""

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        return read_path(run, run.value)

    def tell(self, event: Any) -> tuple[State, str]:
        return event, _("Your search expands {state}.", state=label(event))

    def snippet(self, run: Run, *assertions: str) -> str:
        return snippet(run, *assertions)

    def mishap(self, run: Run) -> Flaw | None:
        return accident(run)


@dataclass(frozen=True)
class Verdict:
    """The referee numbered `variant` accepted `seen` entries. `ruled` says the flaw is its own."""

    case: Case
    run: Run
    path: Path | None = None
    flaw: Flaw | None = None
    seen: int = 0
    variant: int = 0
    ruled: bool = False

    @property
    def slipped(self) -> bool:
        return self.seen < len(self.run.expanded)


def judge(student: Student, case: Case) -> Verdict:
    run = case.run(student)
    path, flaw = (None, case.mishap(run)) if run.failure else case.read(run)
    rulings = []
    for variant, referee in enumerate(case.referees()):
        seen, objection = follow(referee, run.expanded)
        objection = objection or referee.finish(path)
        if objection is None:
            return Verdict(case, run, path, _despite_legal_run(run, path, flaw), seen, variant)
        rulings.append(Verdict(case, run, path, objection, seen, variant, ruled=True))
    # The variant that the run kept to for longest is the one that the student had in mind.
    ruling = max(rulings, key=lambda each: each.seen)
    if path is None and flaw and (run.failure or flaw.mistake or run.value is not None):
        return replace(ruling, flaw=flaw, ruled=False)
    return ruling


def follow(referee: Referee, record: Sequence[Any]) -> tuple[int, Flaw | None]:
    for index, event in enumerate(record):
        if flaw := referee.see(event):
            return index, flaw
    return len(record), None


def _despite_legal_run(run: Run, path: Path | None, flaw: Flaw | None) -> Flaw | None:
    """With no path read, the referee has agreed that None is due, even if a path exists."""
    if path is not None or flaw is None:
        return flaw
    if run.failure:
        crashed = run.failure.fault == "exception" and run.expanded and not flaw.mistake
        return replace(flaw, mistake=mistakes.CRASHES_WITHOUT_PATH) if crashed else flaw
    if run.value is None:
        return None
    if flaw.credit:
        return flaw
    return Flaw(
        _("The rules leave this search with no path, so the answer must be None."),
        _("It returned {value}.", value=show(run.value)),
        mistakes.PATH_WHEN_THERE_IS_NONE,
    )


def unreached(state: State) -> Flaw:
    return Flaw(
        _("Your search used a state that its own expansions had not reached."),
        _("No expansion had generated {state}.", state=label(state)),
    )
