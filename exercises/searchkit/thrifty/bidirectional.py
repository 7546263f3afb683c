"""Follow two uniform-cost searches, in any alternation, until their best meeting is proved."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from grader.checking import Mistake, Student, number, show, translator
from searchkit.bestfirst.replay import Frontier, Key, Rules
from searchkit.paths import Flaw, Run, Search, arrows, best_path, budget_for, label, read_path
from searchkit.paths.flaws import FORM_CREDIT, is_path
from searchkit.paths.mistakes import START_NOT_TESTED
from searchkit.paths.runs import as_states
from searchkit.thrifty import mistakes
from searchkit.thrifty.judging import TOLERANCE, Case, Path, Referee, unreached
from searchlab import Graph, Problem, Terrain
from searchlab.bothways import BACKWARD, FORWARD
from searchlab.drivers import describe
from searchlab.problem import State

_ = translator(__file__)
SEARCH = Search("bidirectional", uses_h=False)
BY_COST = Rules(Key(g=1))
# Even a search that tosses a coin for the side has used both by then.
_MOST_ON_ONE_SIDE_ALONE = 24


@dataclass(frozen=True)
class Bidirectional(Case):
    """`allowed` bounds the states expanded, where the problem is built to show the saving."""

    allowed: float = math.inf

    def run(self, student: Student) -> Run:
        budget = 2 * budget_for(self.problem)
        outcome = student.attempt(
            "searchlab.drivers.bothways:run", SEARCH.function, describe(self.problem), budget
        )
        record = [
            event
            for event in as_states(outcome.record)
            if isinstance(event, tuple) and len(event) == 2 and event[0] in (FORWARD, BACKWARD)
        ]
        return Run(
            SEARCH, self.problem, record, outcome.value, outcome.failure, outcome.printed, budget
        )

    def referees(self) -> list[Referee]:
        return [TwoSides(self)]

    def best(self) -> Path | None:
        return best_path(self.problem)

    def tell(self, event: Any) -> tuple[State, str]:
        side, state = event
        if side == FORWARD:
            return state, _("Your search expands {state} forward.", state=label(state))
        return state, _("Your search expands {state} backward.", state=label(state))

    def snippet(self, run: Run, *assertions: str) -> str:
        imported = "\nfrom searchlab.bothways import WatchedBothWays\n"
        lines = super().snippet(run, *assertions).replace(", Watched\n", imported, 1)
        return lines.replace("= Watched(", "= WatchedBothWays(", 1)

    def mishap(self, run: Run) -> Flaw | None:
        return super().mishap(_without_sides(run))

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        path, flaw = read_path(_without_sides(run), run.value)
        if path is not None or not isinstance(run.value, list | tuple):
            return path, flaw
        got = _("It returned {value}.", value=show(run.value))
        for meant, message, mistake in self._rejoined(as_states(run.value)):
            if is_path(self.problem, meant):
                return meant, Flaw(message, got, mistake, FORM_CREDIT)
        return path, flaw

    def _rejoined(self, states: Path) -> list[tuple[Path, str, Mistake]]:
        once = [state for state, _same in groupby(states)]
        mended = [(once, _("Your path lists a state twice in a row."), mistakes.MEETING_TWICE)]
        if self.problem.goal in states:
            cut = states.index(self.problem.goal)
            message = _("The second half of your path runs the wrong way.")
            mended.append((states[:cut] + states[cut:][::-1], message, mistakes.HALF_REVERSED))
        return mended


def _without_sides(run: Run) -> Run:
    return replace(run, expanded=[state for _side, state in run.expanded])


class _Reversed(Problem):
    def __init__(self, problem: Graph | Terrain) -> None:
        self.start, self.goal = problem.goal, problem.start
        self._problem = problem

    def successors(self, state: State) -> list[tuple[State, float]]:
        return self._problem.predecessors(state)

    def arguments(self) -> dict[str, Any]:
        return {"problem": self._problem}


class TwoSides(Referee):
    """Once the result is proved, the order is free: that leaves room for every sound pruning."""

    def __init__(self, case: Bidirectional, rules: Rules = BY_COST) -> None:
        problem = case.problem
        self.case = case
        self.sides = {
            FORWARD: Frontier(problem, rules),
            BACKWARD: Frontier(_Reversed(problem), rules),
        }
        self.expanded: dict[str, set[State]] = {FORWARD: set(), BACKWARD: set()}
        self.meeting = 0 if problem.start == problem.goal else math.inf
        self.after_proof = 0

    def bound(self) -> float:
        return sum(side.least()[0] for side in self.sides.values())

    def is_proved(self) -> bool:
        return self.bound() >= self.meeting - TOLERANCE

    def see(self, event: Any) -> Flaw | None:
        name, state = event
        side, other = self.sides[name], self.sides[BACKWARD if name == FORWARD else FORWARD]
        if state in self.expanded[name]:
            if not side.is_due(state):
                return None
        elif self.is_proved():
            self.after_proof += 1
        elif not side.is_due(state):
            return self._objection(name, state)
        self.expanded[name].add(state)
        if side.is_due(state):
            side.expand(state)
            for child, _cost in side.problem.successors(state):
                self.meeting = min(self.meeting, side.g[child] + other.g.get(child, math.inf))
        return self._overspent()

    def _objection(self, name: str, state: State) -> Flaw:
        side = self.sides[name]
        if name == FORWARD and state == self.case.problem.goal and not self.expanded[BACKWARD]:
            message = _("Your search asked for the goal's successors, and for no predecessors.")
            return Flaw(message, message, mistakes.BACKWARD_USES_SUCCESSORS)
        if state not in side.waiting:
            return unreached(state)
        least, rival = side.least()
        return Flaw(
            _("One side of your search expanded a state while it had a cheaper one waiting."),
            _(
                "It expanded {state} with g = {own}, while {rival} was waiting on the same side "
                "with g = {least}.",
                state=label(state),
                own=side.waiting[state],
                rival=label(rival),
                least=least,
            ),
        )

    def _overspent(self) -> Flaw | None:
        forward, backward = len(self.expanded[FORWARD]), len(self.expanded[BACKWARD])
        alone = min(forward, backward) == 0 and forward + backward > _MOST_ON_ONE_SIDE_ALONE
        if not alone and forward + backward <= self.case.allowed:
            return None
        detail = _(
            "At this point, its expansions stood at {forward} forward and {backward} backward.",
            forward=forward,
            backward=backward,
        )
        if min(forward, backward) <= 1:
            message = _("Your search leaves the work to one side.")
            return Flaw(message, detail, mistakes.SEARCHES_ONE_WAY)
        message = _("Your search expands more states than meeting in the middle needs.")
        if self.after_proof > 1:
            late = _("The last {count} came after its result was certain.", count=self.after_proof)
            return Flaw(message, f"{detail} {late}", mistakes.STOPS_TOO_LATE)
        return Flaw(message, detail)

    def finish(self, path: Path | None) -> Flaw | None:
        if path is None:
            if self.meeting < math.inf:
                return Flaw(_("Your function returned None, though its two sides had met."))
            if self.is_proved():
                return None
            return Flaw(_("Your search returned None while both sides still had states waiting."))
        if len(path) > 1 and path[0] == path[-1]:
            message = _("When the start is a goal, the path is that one state.")
            return Flaw(message, _("It returned {value}.", value=show(path)), START_NOT_TESTED)
        cost = self.case.problem.cost(path)
        if not self.is_proved():
            return Flaw(
                _("Your search stopped while a cheaper path could still have been found."),
                _(
                    "It settled for a cost of {cost}, while its two frontiers left room for a "
                    "path as cheap as {bound}.",
                    cost=cost,
                    bound=self.bound(),
                ),
                mistakes.STOPS_AT_FIRST_MEETING if self.meeting < math.inf else None,
            )
        if cost > self.meeting + TOLERANCE:
            return Flaw(
                _("Your two sides found a cheaper path than the one you return."),
                _(
                    "They had met at a total cost of {meeting}, yet {path} costs {cost}.",
                    meeting=self.meeting,
                    path=arrows(path),
                    cost=cost,
                ),
                mistakes.FORGETS_BEST_MEETING,
            )
        return None

    def table(self) -> tuple[list[str], list[list[str]]]:
        forward, backward = self.sides.values()
        rows = [
            [label(state), _entry(forward, state), _entry(backward, state)]
            for state in forward.g | backward.g
        ]
        return [_("State"), _("g from the start"), _("g to the goal")], rows


def _entry(side: Frontier, state: State) -> str:
    if state in side.waiting:
        return _("{g} (waiting)", g=side.g[state])
    return number(side.g[state]) if state in side.g else ""
