"""One problem for one search: how to run it, how to read the run, and what it promises."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from grader.checking import Failure, Student, number, translator
from searchkit.search.flaws import Flaw
from searchkit.search.paths import Path as Path
from searchkit.search.paths import best_route
from searchkit.search.presentation import arrows
from searchkit.search.signature import Signature, signature_of
from searchkit.values import as_states, at_most
from searchlab import Graph, Terrain, Watched
from searchlab.drivers import describe
from searchlab.drivers.calls import read_calls
from searchlab.problem import State

if TYPE_CHECKING:
    from searchkit.search.judging import Verdict
    from searchkit.search.referee import Referee

_ = translator(__file__)
_MOST_STATES_TO_TRY_ALL_ROUTES = 9


@dataclass(frozen=True)
class Run:
    """`events` has one hashable value an expansion. The student chose them, so trust none.

    A search that yields its results says in `yielded_after` how many events came before each.
    `sites` has, by their numbers, the events that may be look-ups. Once those are taken out,
    `recorded` is the run as it was, and `kept` gives each event's number there.
    """

    case: Case
    events: list[Any]
    value: Any = None
    failure: Failure | None = None
    printed: str = ""
    yielded_after: Sequence[int] = ()
    # Whose run it is, for a replay to trace it.
    student: Student | None = field(default=None, compare=False, repr=False)
    sites: Mapping[int, Any] = field(default_factory=dict)
    recorded: Run | None = None
    kept: Sequence[int] = ()

    @property
    def problem(self) -> Graph | Terrain:
        return self.case.problem

    @property
    def signature(self) -> Signature:
        return signature_of(self.student)

    @cached_property
    def states(self) -> list[State]:
        return [self.case.state_of(event) for event in self.events]

    @property
    def calls(self) -> list[Any]:
        """The events with the look-ups among them, as `problem.expanded` has them in a snippet."""
        return (self.recorded or self).events

    def call_number(self, event: int) -> int:
        """Where the event of this number stands among the calls. Past the last, their end."""
        if not self.recorded:
            return event
        return self.kept[event] if event < len(self.kept) else len(self.calls)


@dataclass(frozen=True)
class Case(ABC):
    """A subclass names its `function` and gives its `referees`. The rest has usual defaults."""

    problem: Graph | Terrain

    # It is called as `function(problem, [h,] *parameters)`, by this module of `searchlab.drivers`.
    function: ClassVar[str]
    uses_h: ClassVar[bool] = True
    parameter_names: ClassVar[tuple[str, ...]] = ()
    driver: ClassVar[str] = "search"
    # How a snippet wraps the problem, and takes the result.
    watcher: ClassVar[type] = Watched
    snippet_call: ClassVar[str] = "path = {call}"
    # A path's length is its number of steps, not its cost.
    counts_steps: ClassVar[bool] = False
    # A right run expands the same states again and again.
    repeats_states: ClassVar[bool] = False
    # A right run may return None although a path exists.
    may_miss_paths: ClassVar[bool] = False

    @abstractmethod
    def referees(self, run: Run) -> Iterable[Referee]:
        """One for each accepted variant of the algorithm. A run is right if any accepts it."""

    @property
    def parameters(self) -> dict[str, Any]:
        """The fields that the function is given. A case keeps a list as a tuple, to be hashable."""
        given = {name: getattr(self, name) for name in self.parameter_names}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in given.items()}

    @property
    def factor(self) -> float:
        """How many times longer than the best a path may be. The referee has to enforce that."""
        return 1

    @property
    def budget(self) -> int:
        """Expansions enough for every outdated entry, and to ask for each state several times."""
        if self.repeats_states:
            # Such a search gets small problems, on which right styles need 650 at most.
            return 3000
        if isinstance(self.problem, Graph):
            return 100 + 10 * len(self.problem.edges) * (1 + self.problem.two_way)
        return 100 + 20 * len(self.problem.grid) * len(self.problem.grid[0])

    def run(self, student: Student) -> Run:
        """An accident of the student's code is not raised, but kept as the run's `failure`."""
        driver, values = f"searchlab.drivers.{self.driver}:run", tuple(self.parameters.values())
        arguments = (describe(self.problem), self.uses_h, values, self.budget)
        outcome = student.attempt(driver, self.function, *arguments)
        calls = [each for each in read_calls(outcome.record) if self.is_event(each[1])]
        sites = {index: site for index, (site, _event) in enumerate(calls) if site is not None}
        events = as_states([event for _site, event in calls])
        value, failure, printed = outcome.value, outcome.failure, outcome.printed
        return Run(self, events, value, failure, printed, student=student, sites=sites)

    def is_event(self, item: Any) -> bool:
        return True

    def state_of(self, event: Any) -> State:
        return event

    @property
    def route_ends(self) -> set[State]:
        """Whoever prices a route asks for the steps of one of these states, among others."""
        return {self.problem.start}

    def unexplored(self, run: Run, path: Path) -> State | None:
        """The first state of the path whose step onward no expansion had shown."""
        expanded = set(run.states)
        return next((state for state in path[:-1] if state not in expanded), None)

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        """The path that the result stands for, and what is wrong with its form."""
        return run.signature.read(run)

    def review(self, student: Student, verdict: Verdict) -> Verdict:
        """The last word on a verdict: add a note, or settle a doubt with another run."""
        return verdict

    def length(self, path: Path) -> float:
        return len(path) - 1 if self.counts_steps else self.problem.cost(path)

    @cached_property
    def best(self) -> Path | None:
        """A best path that the search could have returned, if the problem is small."""
        is_small = len(self.problem.states) <= _MOST_STATES_TO_TRY_ALL_ROUTES
        return best_route(self.problem, self.length) if is_small else None

    def shortfall(self, verdict: Verdict) -> str:
        """How the result itself is worse than promised. Empty if it is not, or with no `best`."""
        path, best = verdict.path, self.best
        if best is None:
            return ""
        if path is None:
            said = _("Your function returned no valid path, but there is {best}.")
            return said.format(best=self.describe(best))
        if self.factor == math.inf or at_most(self.length(path), self.factor * self.length(best)):
            return ""
        paths = {"path": self.describe(path), "best": self.describe(best)}
        if self.factor == 1:
            return _("Your path is {path}, but there is {best}.", **paths)
        said = _("Your path is {path}. With {best} available, the bound is {bound}.")
        return said.format(bound=number(self.factor * self.length(best)), **paths)

    def describe(self, path: Path) -> str:
        if not self.counts_steps:
            return _("{path} (cost {cost})", path=arrows(path), cost=self.length(path))
        steps = len(path) - 1
        return _.plural("{path} ({count} step)", "{path} ({count} steps)", steps, path=arrows(path))

    def definition(self) -> str:
        """The statement of a snippet that defines `case`."""
        fields = self.problem.arguments()
        unused = [name for name in ("estimates", "two_way") if not fields.get(name)]
        unused += [] if self.uses_h else ["estimates"]
        listed = "".join(f"    {k}={value!r},\n" for k, value in fields.items() if k not in unused)
        return f"case = {type(self.problem).__name__}(\n{listed})"

    def snippet(self) -> str:
        """Lines that repeat the run in a notebook. They define `case`, `problem` and the result."""
        watcher = self.watcher.__name__
        arguments = ["problem", *["case.h"] * self.uses_h, *map(repr, self.parameters.values())]
        kind = type(self.problem).__name__
        also = ", " if self.watcher is Watched else f"\nfrom {self.watcher.__module__} import "
        return (
            f"from searchlab import {kind}{also}{watcher}\n\n"
            f"{self.definition()}\n"
            f"problem = {watcher}(case, limit={self.budget})\n"
        ) + self.snippet_call.format(call=f"{self.function}({', '.join(arguments)})")
