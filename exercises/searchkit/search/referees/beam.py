"""Follow a beam search level by level, under any tie-break and any order within a level."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.checking import number, translator
from searchkit.search import Case, Flaw, Path, Referee, Run
from searchkit.search.flaws import lost_goal, unreached
from searchkit.search.presentation import label
from searchlab.problem import State

_ = translator(__file__)


@dataclass(frozen=True)
class Beam(Case):
    k: int
    function, may_miss_paths, best = "beam_search", True, None
    parameter_names = ("k",)

    def referees(self, run: Run) -> Iterable[Referee]:
        return [BeamReferee(self, bars_cut_states) for bars_cut_states in (False, True)]


class BeamReferee(Referee):
    def __init__(self, case: Beam, bars_cut_states: bool = False) -> None:
        super().__init__(case)
        self.k, self._bars_cut_states = case.k, bars_cut_states
        self.g: dict[State, float] = {self.problem.start: 0}
        self.expanded: set[State] = set()
        self.coming: dict[State, float] = {self.problem.start: 0}
        self.open_level()

    def open_level(self) -> None:
        self.level = {s: key for s, key in self.coming.items() if s not in self.expanded}
        self.coming = {}
        # The keys of the places left in the beam. Any candidate with such a key may take one.
        self.places = sorted(self.level.values())[: self.k]

    def children(self, state: State) -> list[tuple[State, float]]:
        return self.problem.successors(state)

    def key(self, parent: State, child: State) -> float:
        return self.problem.h(child)

    def see(self, state: State) -> Flaw | None:
        if state in self.expanded or self.problem.is_goal(state):
            return None
        if self.level.get(state) not in self.places:
            return self._objection(state)
        self.places.remove(self.level[state])
        self.expanded.add(state)
        for child, cost in self.children(state):
            if child not in self.coming and not (self._bars_cut_states and child in self.g):
                self.g.setdefault(child, self.g[state] + cost)
                self.coming[child] = self.key(state, child)
        if not self.places:
            self.open_level()
        return None

    def waiting(self) -> list[State]:
        return [state for state in self.level if state not in self.expanded]

    def _due(self) -> State:
        return min(self.waiting(), key=self.level.__getitem__)

    def _objection(self, state: State) -> Flaw:
        if state not in self.g:
            return unreached(state)
        h, rival = self.problem.h, self._due() if self.waiting() else state
        if state in self.level:
            message = _("Your search expanded a state that is not among the k best of its level.")
            detail = _(
                "It expanded {state} with h = {own}, in a place due to {rival} with h = {least}."
            )
        elif state not in self.coming:
            message = _("Your search expanded a state that had no place in the beam.")
            detail = _("It expanded {state}, which the rules had dropped.")
        elif self.problem.is_goal(rival):
            message = _("Your search went on to the next level with a goal in its beam.")
            detail = _("It expanded {state}, though the goal {rival} was in the beam.")
        else:
            message = _(
                "Your search went on to the next level before it had expanded the whole beam."
            )
            detail = _("It expanded {state}, while {rival} still had a place one level up.")
        return Flaw(message, detail, state=state, rival=rival).filled(own=h(state), least=h(rival))

    def finish(self, path: Path | None) -> Flaw | None:
        if path is None and self.places:
            for goal in filter(self.problem.is_goal, self.g):
                return lost_goal(goal)
            message = _("Your function returned None while its beam was not empty.")
            detail = _("It returned None without expanding {rival}, which had a place in the beam.")
            return Flaw(message, detail, rival=self._due()).filled()
        return None

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = []
        for state, key in sorted(self.level.items(), key=lambda item: item[1]):
            fate = _("may be expanded") if key in self.places else _("cut")
            fate = _("expanded") if state in self.expanded else fate
            rows.append([label(state), number(self.problem.h(state)), fate])
        return [_("Candidate"), "h", _("At this level")], rows
