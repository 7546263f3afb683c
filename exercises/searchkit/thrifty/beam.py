"""Follow a beam search level by level, under any tie-break and any order within a level."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from grader.checking import Student, number, translator
from searchkit.bestfirst.replay import Key
from searchkit.paths import Flaw, Run, Search, label, run_search
from searchkit.thrifty.judging import Case, Path, Referee, unreached
from searchlab.problem import State

_ = translator(__file__)


class BeamRules(NamedTuple):
    """One way to run a beam search, right or wrong. `key.turn` weighs the order of arrival."""

    bars_cut_states: bool = False
    key: Key = Key(h=1)
    width: Callable[[int], float] = lambda k: k
    per_parent: bool = False


ACCEPTED = (BeamRules(), BeamRules(bars_cut_states=True))


@dataclass(frozen=True)
class Beam(Case):
    k: int

    def run(self, student: Student) -> Run:
        return run_search(student, Search("beam_search", arguments=(self.k,)), self.problem)

    def referees(self) -> list[Referee]:
        return [Levels(self, rules) for rules in ACCEPTED]

    def setting(self) -> str:
        return _("Here k = {k}.", k=self.k)


class Levels(Referee):
    def __init__(self, case: Beam, rules: BeamRules) -> None:
        self.problem, self.k, self.rules = case.problem, case.k, rules
        start = self.problem.start
        self.g: dict[State, float] = {start: 0}
        self.expanded: set[State] = set()
        self.coming: dict[State, float] = {start: 0}
        self._open_level()

    def _open_level(self) -> None:
        self.level = {s: key for s, key in self.coming.items() if s not in self.expanded}
        self.coming = {}
        keys = sorted(self.level.values())
        width = math.inf if self.rules.per_parent else self.rules.width(self.k)
        # The keys of the places left in the beam. Any candidate with such a key may take one.
        self.places = keys[: int(min(width, len(keys)))]

    def see(self, state: State) -> Flaw | None:
        if state in self.expanded or self.problem.is_goal(state):
            return None
        if self.level.get(state) not in self.places:
            return self._objection(state)
        self.places.remove(self.level[state])
        self.expanded.add(state)
        self._generate(state)
        if not self.places:
            self._open_level()
        return None

    def _generate(self, state: State) -> None:
        h, by = self.problem.h, self.rules.key
        steps = self.problem.successors(state)
        if self.rules.per_parent:
            steps = sorted(steps, key=lambda step: h(step[0]))[: self.k]
        for child, cost in steps:
            if child in self.coming or (self.rules.bars_cut_states and child in self.g):
                continue
            g = self.g.setdefault(child, self.g[state] + cost)
            arrival = by.turn * len(self.coming)
            self.coming[child] = by.h * h(child) + by.g * g + by.parent_h * h(state) + arrival

    def _due(self) -> State:
        waiting = (state for state in self.level if state not in self.expanded)
        return min(waiting, key=self.level.__getitem__)

    def _objection(self, state: State) -> Flaw:
        if state not in self.g:
            return unreached(state)
        if state not in self.level and state not in self.coming:
            return Flaw(
                _("Your search expanded a state that had no place in the beam."),
                _("It expanded {state}, which the rules had dropped.", state=label(state)),
            )
        rival = self._due()
        told = {"state": label(state), "rival": label(rival)}
        if state in self.level:
            return Flaw(
                _("Your search expanded a state that is not among the k best of its level."),
                _(
                    "It expanded {state} with h = {own}, in a place due to {rival} with "
                    "h = {least}.",
                    own=self.problem.h(state),
                    least=self.problem.h(rival),
                    **told,
                ),
            )
        if self.problem.is_goal(rival):
            return Flaw(
                _("Your search went on to the next level with a goal in its beam."),
                _("It expanded {state}, though the goal {rival} was in the beam.", **told),
            )
        return Flaw(
            _("Your search went on to the next level before it had expanded the whole beam."),
            _("It expanded {state}, while {rival} still had a place one level up.", **told),
        )

    def finish(self, path: Path | None) -> Flaw | None:
        if path is None and self.places:
            return Flaw(
                _("Your search returned None while its beam was not empty."),
                _("It gave up while {rival} had a place in the beam.", rival=label(self._due())),
            )
        for state in (path or [])[:-1]:
            if state not in self.expanded:
                return Flaw(
                    _("Your path goes through a state that your search never expanded."),
                    _("{state} was never expanded.", state=label(state)),
                )
        return None

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = []
        for state, key in sorted(self.level.items(), key=lambda item: item[1]):
            fate = _("may be expanded") if key in self.places else _("cut")
            fate = _("expanded") if state in self.expanded else fate
            rows.append([label(state), number(self.problem.h(state)), fate])
        return [_("Candidate"), "h", _("At this level")], rows
