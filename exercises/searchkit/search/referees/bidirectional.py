"""Follow two uniform-cost searches, in any alternation, until their best meeting is proved."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

from grader.checking import Mistake, Student, number, translator
from searchkit.search import Case, Flaw, Path, Referee, Run, Verdict, judge, mistakes
from searchkit.search.flaws import FORM_CREDIT, returned, unreached
from searchkit.search.paths import is_path, solvable
from searchkit.search.presentation import arrows, label
from searchkit.search.referees.frontier import Frontier, Rules
from searchkit.values import as_states, at_most
from searchlab import Graph, Problem, Terrain
from searchlab.bothways import BACKWARD, FORWARD, WatchedBothWays
from searchlab.problem import State

_ = translator(__file__)
# Even a search that tosses a coin for the side has used both by then.
_MOST_ON_ONE_SIDE_ALONE = 24
_OPEN_GRID = Terrain([[1] * 6] * 6)


@dataclass(frozen=True)
class Bidirectional(Case):
    """`allowed` bounds the states expanded, where the problem is built to show the saving."""

    allowed: float = math.inf
    function, uses_h, driver, watcher = "bidirectional", False, "bothways", WatchedBothWays

    @property
    def budget(self) -> int:
        return 2 * super().budget

    @cached_property
    def most_expanded(self) -> float:
        """`allowed`, unless the graph has been shrunk to one that any search has to cover."""
        if self.allowed == math.inf or not solvable(self.problem):
            return math.inf
        return self.allowed if len(self.best or ()) < self.allowed else math.inf

    def is_event(self, item: Any) -> bool:
        return isinstance(item, tuple) and len(item) == 2 and item[0] in (FORWARD, BACKWARD)

    @property
    def route_ends(self) -> set[State]:
        """Either half of a path may be priced in either direction, which skips one end."""
        start, goal = self.problem.start, self.problem.goal
        steps = self.problem.successors(start) + self.problem.predecessors(goal)
        return {start, goal, *(state for state, _cost in steps)}

    def unexplored(self, run: Run, path: Path) -> State | None:
        made = set(run.events)
        unseen = (a for a, b in pairwise(path) if made.isdisjoint([(FORWARD, a), (BACKWARD, b)]))
        return next(unseen, None)

    def state_of(self, event: Any) -> State:
        return event[1]

    def referees(self, run: Run) -> Iterable[Referee]:
        return [BidirectionalReferee(self, lambda side: Frontier(side, Rules()))]

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        path, flaw = super().read(run)
        if path is not None or not isinstance(run.value, list | tuple):
            return path, flaw
        for meant, message, mistake in self._rejoined(as_states(run.value)):
            if is_path(self.problem, meant):
                return meant, Flaw(message, returned(run.value), mistake, FORM_CREDIT)
        return path, flaw

    def review(self, student: Student, verdict: Verdict) -> Verdict:
        """A poor way to share the work may be one-sided on one graph, but hardly on a grid too."""
        if verdict.mistake is not mistakes.SEARCHES_ONE_WAY or self.problem is _OPEN_GRID:
            return verdict
        if judge(student, Bidirectional(_OPEN_GRID)).mistake is mistakes.SEARCHES_ONE_WAY:
            return verdict
        return replace(verdict, flaw=verdict.flaw and replace(verdict.flaw, mistake=None))

    def _rejoined(self, states: Path) -> list[tuple[Path, str, Mistake]]:
        once = [state for state, _same in groupby(states)]
        mended = [(once, _("Your path lists a state twice in a row."), mistakes.MEETING_TWICE)]
        if self.problem.goal in states:
            cut = states.index(self.problem.goal)
            message = _("The second half of your path runs the wrong way.")
            mended.append((states[:cut] + states[cut:][::-1], message, mistakes.HALF_REVERSED))
        return mended


class _Reversed(Problem):
    def __init__(self, problem: Graph | Terrain) -> None:
        self.start, self.goal = problem.goal, problem.start
        self._problem = problem

    def successors(self, state: State) -> list[tuple[State, float]]:
        return self._problem.predecessors(state)

    def arguments(self) -> dict[str, Any]:
        return {"problem": self._problem}


class BidirectionalReferee(Referee):
    """Once the result is proved, the order is free: that leaves room for every sound pruning."""

    case: Bidirectional

    def __init__(self, case: Bidirectional, frontier: Callable[[Problem], Frontier]) -> None:
        super().__init__(case)
        problem = case.problem
        self.sides = {FORWARD: frontier(problem), BACKWARD: frontier(_Reversed(problem))}
        self.expanded: dict[str, set[State]] = {FORWARD: set(), BACKWARD: set()}
        self.meeting = 0 if problem.start == problem.goal else math.inf
        self.after_proof = 0
        self._sides_used: set[str] = set()

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        self._sides_used = {side for side, _state in run.events}
        return super().follow(run, path)

    def bound(self) -> float:
        return sum(side.least()[0] for side in self.sides.values())

    def is_proved(self) -> bool:
        return at_most(self.meeting, self.bound())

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
        if name == FORWARD and state == self.problem.goal and BACKWARD not in self._sides_used:
            message = _("Your search asked for the goal's successors, and for no predecessors.")
            return Flaw(message, message, mistakes.BACKWARD_USES_SUCCESSORS)
        if state not in side.waiting:
            return unreached(state)
        least, rival = side.least()
        message = _("One side of your search expanded a state while it had a cheaper one waiting.")
        detail = _(
            "It expanded {state} with g = {own}, while {rival} was waiting on the same side "
            "with g = {least}."
        )
        flaw = Flaw(message, detail, state=state, rival=rival)
        return flaw.filled(own=side.waiting[state], least=least)

    def _overspent(self) -> Flaw | None:
        forward, backward = len(self.expanded[FORWARD]), len(self.expanded[BACKWARD])
        alone = min(forward, backward) == 0 and forward + backward > _MOST_ON_ONE_SIDE_ALONE
        if not alone and forward + backward <= self.case.most_expanded:
            return None
        detail = _(
            "At this point, its expansions stood at {forward} forward and {backward} backward.",
            forward=forward,
            backward=backward,
        )
        if len(self._sides_used) == 1:
            message = _("Your search leaves the work to one side.")
            return Flaw(message, detail, mistakes.SEARCHES_ONE_WAY)
        if min(forward, backward) <= 1:
            return Flaw(_("One side of your search does too much before the other's turn."), detail)
        message = _("Your search expands more states than meeting in the middle needs.")
        if self.after_proof > 1:
            late = _("The last {count} came after its result was certain.", count=self.after_proof)
            return Flaw(message, f"{detail} {late}", mistakes.STOPS_TOO_LATE)
        return Flaw(message, detail)

    def finish(self, path: Path | None) -> Flaw | None:
        if path is None:
            if self.meeting < math.inf:
                message = _("Your function returned None, though its expansions had shown a path.")
                detail = _("The steps that it asked for make up a path of cost {meeting}.")
                return Flaw(message, detail).filled(meeting=self.meeting)
            if self.is_proved():
                return None
            return Flaw(_("Your function returned None before either side had run out of states."))
        if len(path) > 1 and path[0] == path[-1]:
            message = _("When the start is a goal, the path is that one state.")
            return Flaw(
                message, _("Your path is {path}.", path=arrows(path)), mistakes.START_NOT_TESTED
            )
        cost = self.problem.cost(path)
        if not self.is_proved():
            message = _("Your search stopped while a cheaper path could still have been found.")
            detail = _(
                "It settled for a cost of {cost}, while its two frontiers left room for a "
                "path as cheap as {bound}."
            )
            mistake = mistakes.STOPS_AT_FIRST_MEETING if self.meeting < math.inf else None
            return Flaw(message, detail, mistake).filled(cost=cost, bound=self.bound())
        if at_most(cost, self.meeting):
            return None
        message = _("Your expansions had shown a cheaper path than the one you return.")
        detail = _(
            "The steps that it asked for make up a path of cost {meeting}, yet {path} costs {cost}."
        )
        flaw = Flaw(message, detail, mistakes.FORGETS_BEST_MEETING)
        return flaw.filled(meeting=self.meeting, path=arrows(path), cost=cost)

    def caption(self, event: Any) -> str:
        side, state = event
        if side == FORWARD:
            return _("Your search expands {state} forward.", state=label(state))
        return _("Your search expands {state} backward.", state=label(state))

    def waiting(self) -> Iterable[State]:
        return [state for side in self.sides.values() for state in side.waiting]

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
