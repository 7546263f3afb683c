"""Follow a record of expansions through the rounds, and find the first that breaks the rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from searchkit.anytime.ledger import Ledger
from searchkit.anytime.results import Round
from searchkit.verdicts import at_most
from searchlab import Problem
from searchlab.problem import State

Kind = Literal[
    "unreached", "out_of_order", "past_goal", "twice", "redone", "stopped_early", "worse_path"
]


class Habits(NamedTuple):
    """Ways in which right searches differ, and that a record does not state."""

    # An outdated entry is expanded with the state's latest g, so it passes that g on.
    outdated_counts: bool = False
    # Where no yield marks a round's end: it goes on through keys equal to the goal's.
    takes_ties: bool = False
    # Successors are stored, so only a state's first expansion is on record.
    remembers: bool = False
    # A path's cost is looked up through successors. That is no expansion, and ends no round.
    prices_paths: bool = False


@dataclass(frozen=True)
class Slip:
    """At `record[index]`, the search took `state` or ended the round. `ledger` stands there."""

    kind: Kind
    index: int
    round: int
    state: State
    ledger: Ledger


# Called before each expansion with its state, and at each round's end with None.
Watch = Callable[[Ledger, Round, State], None]


class Replayer:
    def __init__(
        self, problem: Problem, record: Sequence[State], habits: Habits, watch: Watch | None = None
    ) -> None:
        self._ledger = Ledger(problem)
        self._record = record
        self._habits = habits
        self._watch = watch
        self._index = 0
        # An expansion that is not on record had to be placed among equals.
        self.guessed = False
        self._on_paths: set[State] = set()
        # Closed early by an outdated entry: if improved, they may wait for the next round or not.
        self._half_closed: set[State] = set()

    def follow(self, rounds: Sequence[Round], marked: bool, whole: bool = True) -> Slip | None:
        """`marked` says that each pair was yielded as its round ended."""
        for number, this in enumerate(rounds):
            self._ledger.begin(this.w)
            self._half_closed = set()
            self._on_paths.update(this.pair.path)
            until = this.pair.after if marked and this.yielded else None
            if whole and number == len(rounds) - 1:
                until = len(self._record)
            while not self._ends_here(this, until):
                state = self._record[self._index]
                if kind := self._take(this, state):
                    return Slip(kind, self._index, number, state, self._ledger)
                self._index += 1
            if kind := self._end(this):
                return Slip(kind, self._index, number, None, self._ledger)
        return None

    def _pricing(self, this: Round, until: int | None) -> int:
        """How many of the next calls follow a whole path, in either direction."""
        if not self._habits.prices_paths or not self._index:
            return 0
        room = (len(self._record) if until is None else until) - self._index
        for path in (this.pair.path, self._ledger.route()[::-1]):
            for calls in (path[:-1], path[-2::-1]):
                ahead = self._record[self._index : self._index + len(calls)]
                if 0 < len(calls) <= room and list(ahead) == calls:
                    return len(calls)
        return 0

    def _ends_here(self, this: Round, until: int | None) -> bool:
        ledger = self._ledger
        while calls := self._pricing(this, until):
            self._index += calls
        while self._habits.remembers and (state := ledger.least()[1]) in ledger.ever_expanded:
            self.guessed = self.guessed or (ledger.comes_first(state) and ledger.has_equal(state))
            if at_most(ledger.goal_cost, ledger.key(state)):
                break
            ledger.expand(state)
        if until is not None or self._index == len(self._record):
            return until is None or self._index >= until
        state = self._record[self._index]
        is_over = at_most(ledger.goal_cost, ledger.least()[0])
        if state in ledger.waiting and ledger.comes_first(state):
            return is_over and not self._habits.takes_ties
        if state == self._record[self._index - 1] or state == ledger.problem.goal:
            return is_over and self._index == 0
        if state in ledger.closed | ledger.outdated and state not in ledger.incons:
            return is_over and state in ledger.waiting
        return is_over or (state not in ledger.closed and self._may_end(this))

    def _may_end(self, this: Round) -> bool:
        ledger = self._ledger
        return ledger.problem.goal in ledger.g and ledger.proves(this.pair.cost)

    def _take(self, this: Round, state: State) -> Kind | None:
        ledger = self._ledger
        if state not in ledger.g:
            return "unreached"
        if state == ledger.problem.goal:
            return None if ledger.comes_first(state) else "out_of_order"
        may_be_taken = state in ledger.waiting or state in ledger.incons & self._half_closed
        if may_be_taken and ledger.comes_first(state):
            if self._watch:
                self._watch(ledger, this, state)
            self._half_closed.discard(state)
            ledger.expand(state)
            return None
        if state in ledger.ever_expanded and self._is_harmless_repeat(state):
            return None
        if state in ledger.waiting:
            return "past_goal" if at_most(ledger.goal_cost, ledger.least()[0]) else "out_of_order"
        return "twice" if state in ledger.incons else "redone"

    def _is_harmless_repeat(self, state: State) -> bool:
        """Asking twice, an outdated entry, or looking up the costs along a path."""
        ledger = self._ledger
        if state in ledger.closed and state not in ledger.incons:
            return True
        if state not in ledger.outdated or ledger.entries[state] <= 0:
            return state in self._on_paths or state in ledger.route()
        if state in ledger.incons and self._habits.outdated_counts:
            ledger.expand(state)
        elif state not in ledger.waiting and state not in ledger.closed:
            ledger.entries[state] -= 1
            ledger.closed.add(state)
            self._half_closed.add(state)
        return True

    def _end(self, this: Round) -> Kind | None:
        ledger = self._ledger
        if self._may_end(this):
            if self._watch:
                self._watch(ledger, this, None)
            return None
        if ledger.least()[1] is None or at_most(ledger.goal_cost, ledger.least()[0]):
            return "worse_path"
        return "stopped_early"
