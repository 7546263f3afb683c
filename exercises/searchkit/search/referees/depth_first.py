"""What the depth-first searches share: the current branch, and iterations under a bound.

A record does not say by which route a state was reached, nor whether a call only asks again for
the same successors. Every doubt goes to the student. On a tree there is none, so the checks use
trees to judge the order, and other graphs to judge the result.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grader.checking import translator
from searchkit.search import Case, Flaw, Referee
from searchkit.search.flaws import Rule, unreached
from searchkit.search.presentation import label
from searchlab import Problem
from searchlab.problem import State

_ = translator(__file__)


class DepthFirst(Case):
    """Its driver also stops a search that calls h for ever, as IDA* can without expanding."""

    repeats_states, driver = True, "deepening"


class Branch:
    """`states` is the route that the search is on. In doubt, it keeps states that were left."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.states: list[State] = []
        self.children: dict[State, list[State]] = {}

    def enter(self, state: State, thorough: bool = False) -> Flaw | None:
        """With `thorough`, no bound excuses leaving a state before all its children are tried."""
        if state != self.problem.start and state not in self.states:
            depth = len(self.states)
            while depth and state not in self.children[self.states[depth - 1]]:
                depth -= 1
            if not depth:
                parents = [each for each, below in self.children.items() if state in below]
                return _unordered("went_back", state, parents[-1]) if parents else unreached(state)
            if thorough and (forgotten := self._untried(depth)):
                return _unordered("left_behind", state, forgotten[0])
            del self.states[depth:]
        self.states.append(state)
        self.children[state] = [child for child, _cost in self.problem.successors(state)]
        return None

    def _untried(self, depth: int) -> list[State]:
        waiting = {child for state in self.states[:depth] for child in self.children[state]}
        below = (child for state in self.states[depth:] for child in self.children[state])
        return [child for child in below if child not in waiting and child not in self.children]


def _unordered(rule: Rule, state: State, other: State) -> Flaw:
    detail = (
        _("It expanded {state}, a child of {rival}, after leaving {rival} for another branch.")
        if rule == "went_back"
        else _("It turned back to {state} while {rival}, further down, was still to be tried.")
    )
    message = _("Your search does not expand states in depth-first order.")
    return Flaw(message, detail, rule=rule, state=state, rival=other).filled()


class BranchReferee(Referee):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.branch = Branch(case.problem)

    def _untried(self) -> dict[State, list[State]]:
        states, children = self.branch.states, self.branch.children
        return {state: [c for c in children[state] if c not in children] for state in states}

    def waiting(self) -> Iterable[State]:
        return [child for children in self._untried().values() for child in children]

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = [[label(s), ", ".join(map(label, left))] for s, left in self._untried().items()]
        return [_("Current branch"), _("Children not yet expanded")], rows


class IterationReferee(BranchReferee):
    """An iteration is over when it has expanded all that it must, and the start comes up again."""

    def iteration(
        self, events: Sequence[State], must: set[State], may: set[State], last: bool, said: str = ""
    ) -> Flaw | None:
        """Follow the next one. `said` is a sentence that gives its bound."""
        self.branch = Branch(self.problem)
        self.done.clear()
        flaw = self._iterate(events, set(must), may, last)
        return flaw and replace(flaw, detail=f"{said} {flaw.detail}".strip(), at=self.seen)

    def _iterate(
        self, events: Sequence[State], missing: set[State], may: set[State], last: bool
    ) -> Flaw | None:
        restarted = False
        while self.seen < len(events):
            state = events[self.seen]
            if state == self.problem.start and self.branch.states:
                if not missing and not last:
                    return None
                restarted = True
            if state not in may:
                if missing and restarted and not last:
                    break
                message = _("Your search expanded a state beyond the bound of its iteration.")
                detail = _("It expanded {state}, which no route reaches within that bound.")
                return Flaw(message, detail, rule="beyond_bound", state=state, rival=state).filled()
            if flaw := self.take(state):
                return flaw
            missing.discard(state)
        if not missing:
            return None
        message = _("An iteration left out a state that it had to expand.")
        detail = _("That iteration did not expand {rival}, which is within its bound.")
        return Flaw(message, detail, rule="skipped", rival=min(missing)).filled()

    def see(self, state: State) -> Flaw | None:
        return self.branch.enter(state)
