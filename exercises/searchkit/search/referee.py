"""What every referee does: follow a record of expansions, and keep the steps of a replay."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from grader.checking import Evidence, Step, translator
from searchkit.search.case import Case, Path, Run
from searchkit.search.flaws import Flaw
from searchkit.search.presentation import label
from searchlab.problem import State

_ = translator(__file__)
MOST_STEPS = 24


class Referee(ABC):
    """Keeps the books that an algorithm's rules imply. It chooses nothing, and so solves nothing.

    It is told each expansion, and objects to the first that no right search could have made.
    """

    def __init__(self, case: Case) -> None:
        self.case = case
        self.problem = case.problem
        self.seen = 0
        # A list while a replay is being made.
        self.steps: list[Step] | None = None
        # Which event each step shows, by their indexes. A step may show none.
        self.shown: dict[int, int] = {}
        self.done: list[State] = []

    @abstractmethod
    def see(self, event: Any) -> Flaw | None:
        """Take in one event, unless it breaks a rule."""

    def finish(self, path: Path | None) -> Flaw | None:
        """Rule on the result, a real path or None, once every event is seen."""
        return None

    @abstractmethod
    def table(self) -> tuple[list[str], list[list[str]]]:
        """The books as they stand, as columns and rows. A row begins with its state's label."""

    @abstractmethod
    def waiting(self) -> Iterable[State]:
        """The states that may be expanded next, to colour in the drawing."""

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        """Override this where the rules need the whole record, and `take` its events in order."""
        return next(filter(None, map(self.take, run.events)), None) or self.finish(path)

    def caption(self, event: Any) -> str:
        return _("Your search expands {state}.", state=label(event))

    def add_later_steps(self, run: Run, path: Path | None) -> None:
        """Add a step for each event after the wrong one, and the end, if the books can follow."""
        return

    def illustrate(self, evidence: Evidence) -> None:
        """Add figures or tables of this algorithm's own."""
        return

    def take(self, event: Any) -> Flaw | None:
        state, step = self.case.state_of(event), None
        if self.steps is not None and len(self.steps) <= MOST_STEPS:
            step = self.step(state, self.caption(event))
        if flaw := self.see(event):
            return replace(flaw, at=self.seen, state=state)
        self.seen += 1
        if step and self.steps is not None:
            self.shown[len(self.steps)] = self.seen - 1
            self.steps.append(step)
            self.done.append(state)
        return None

    def step(self, state: State, caption: str, wrong: bool = False) -> Step:
        """The books as they stand when `state` is taken."""
        colours: dict[str, Literal["waiting", "current", "done", "wrong"]] = {}
        colours.update(dict.fromkeys(map(label, self.done), "done"))
        colours.update(dict.fromkeys(sorted(map(label, self.waiting())), "waiting"))
        if state is not None:
            colours[label(state)] = "wrong" if wrong else "current"
        rows = self.table()[1]
        marked = [index for index, row in enumerate(rows) if row[0] == label(state)]
        return Step(caption, rows, marked, colours, wrong)


def consult(
    referees: Iterable[Referee], run: Run, path: Path | None
) -> tuple[Referee | None, Flaw | None]:
    """The first referee that accepts the run, or else the one that followed it the furthest."""
    objections = []
    for referee in referees:
        if (flaw := referee.follow(run, path)) is None:
            return referee, None
        objections.append((referee, flaw))
    # The variant that the run kept to for longest is the one that the student had in mind.
    return max(objections, key=lambda each: each[1].progress, default=(None, None))
