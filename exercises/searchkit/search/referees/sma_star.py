"""Follow an SMA* search, and work out from its record the nodes that it must have been holding.

To expand a state, a search must have kept that state's parent, and so the whole route to it, ever
since it last expanded that parent. Overlapping spans of this kind give a lower bound on its memory
that holds for every variant: children one at a time or all at once, listed anew or kept.

A search that asks anew for the children that it lost is held to more: an only child was generated
when its parent was last expanded, and kept from then on.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from grader.checking import number, translator
from searchkit.search import Flaw, Path, Referee, Run, mistakes
from searchkit.search.flaws import unreached
from searchkit.search.paths import best_route
from searchkit.search.presentation import arrows, label
from searchkit.search.referees.routes import RouteCase, is_tree
from searchkit.values import at_most
from searchlab import Graph
from searchlab.problem import State

_ = translator(__file__)


@dataclass(frozen=True)
class SmaStar(RouteCase):
    """Order and memory are judged on trees, where a state in the record stands for one node.

    `revisiting` is for a tree on which a dropped branch comes back with memory to spare. `tight`
    is for a tree of corridors, one of which the start has to generate again.
    """

    memory: int
    revisiting: bool = False
    tight: bool = False
    function, may_miss_paths = "sma_star", True
    parameter_names = ("memory",)

    @cached_property
    def best(self) -> Path | None:
        return best_route(self.problem, self.length, self.memory)

    def referees(self, run: Run) -> Iterable[Referee]:
        return [SmaStarReferee(self)]


@dataclass(frozen=True)
class _Node:
    route: tuple[State, ...]
    g: float
    f: float


def _tree_of(graph: Graph) -> dict[State, _Node]:
    """Every state but the goals, with an f that never falls along a route."""
    nodes = [_Node((graph.start,), 0, graph.h(graph.start))]
    for node in nodes:
        for child, cost in graph.successors(node.route[-1]):
            if not graph.is_goal(child):
                f = node.g + cost + graph.h(child)
                nodes.append(_Node((*node.route, child), node.g + cost, max(f, node.f)))
    return {node.route[-1]: node for node in nodes}


class SmaStarReferee(Referee):
    case: SmaStar
    problem: Graph

    def __init__(self, case: SmaStar) -> None:
        super().__init__(case)
        self.memory = case.memory
        self.nodes = _tree_of(self.problem) if is_tree(self.problem) else {}
        self.untried: dict[State, float] = {self.problem.start: 0}
        self.times: Counter[State] = Counter()
        self.held: list[set[State]] = []
        # The first turn at which each expanded state is not yet counted in `held`.
        self._counted_until: dict[State, int] = {}
        self._asked_at: dict[State, int] = {}
        self._has_room = self._all_that_matters_fits()
        # The latest run of states that had been expanded before.
        self._revisited: list[State] = []
        self._counts_leaves = False

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        # The start is never dropped, so a search that keeps its lists asks for it only once.
        asked = [state for state, _same in groupby(run.events)]
        self._counts_leaves = self.case.tight and asked.count(self.problem.start) > 1
        flaw = super().follow(run, path)
        if not flaw or not self._counts_leaves or flaw.mistake is not mistakes.EXCEEDS_MEMORY:
            return flaw
        # A search that keeps its lists may begin in the same way, so only the whole run is wrong.
        test = f"assert problem.expanded != {run.calls!r}, {_('this run breaks the rules')!r}"
        return replace(flaw, test=test)

    def _all_that_matters_fits(self) -> bool:
        cost = self.problem.cost(self.case.best) if self.case.best else math.inf
        useful = [state for state, node in self.nodes.items() if at_most(node.f, cost)]
        widest = max((len(self.problem.successors(state)) for state in useful), default=0)
        return len(useful) + len(self.problem.goals) + widest <= self.memory

    def see(self, state: State) -> Flaw | None:
        if not self.nodes or self.problem.is_goal(state):
            return None
        node = self.nodes.get(state)
        if node is None or (len(node.route) > 1 and node.route[-2] not in self.times):
            return unreached(state)
        if len(node.route) > self.memory:
            return self._too_deep(list(node.route))
        if state not in self.times and (flaw := self._first_expansion(node)):
            return flaw
        self.times[state] += 1
        self.held.append(set(node.route))
        self._counted_until[state] = len(self.held)
        self._asked_at[state] = len(self.held) - 1
        return self._hold(node.route) or self._needless(state) or self._hesitates(state)

    def _first_expansion(self, node: _Node) -> Flaw | None:
        state = node.route[-1]
        rival = min(self.untried, key=self.untried.__getitem__, default=state)
        if len(node.route) > 1 and not at_most(node.f, self.untried.get(rival, math.inf)):
            message = _(
                "Your search expanded a new state while one with a lower f was still to try."
            )
            detail = _("It expanded {state} with f = {own}, before {rival} with f = {least}.")
            flaw = Flaw(message, detail, state=state, rival=rival)
            return flaw.filled(own=node.f, least=self.untried[rival])
        self.untried.pop(state, None)
        for child, cost in self.problem.successors(state):
            if self.problem.is_goal(child) and len(node.route) < self.memory:
                self.untried[child] = min(node.g + cost, self.untried.get(child, math.inf))
            elif len(node.route) + 1 < self.memory:
                self.untried[child] = self.nodes[child].f
        return None

    def _hold(self, route: tuple[State, ...]) -> Flaw | None:
        """The route's last state is in use now, so its parent was kept since it was expanded."""
        if len(route) == 1:
            return None
        parent = route[-2]
        since, kept = self._counted_until[parent], route[:-1]
        if self._counts_leaves and self._is_only_child(route[-1], parent):
            since, kept = self._asked_at[parent], route
        span = self.held[since:]
        self._counted_until[parent] = len(self.held)
        for held in span:
            held.update(kept)
        fullest = max(span, key=len, default=set())
        if len(fullest) <= self.memory:
            return None
        message = _("Your search holds more nodes than its memory allows.")
        detail = _(
            "It came back to branches without asking for them again, so it held at least "
            "these {count} nodes at once: {states}."
        )
        flaw = Flaw(message, detail, mistakes.EXCEEDS_MEMORY)
        return flaw.filled(count=len(fullest), states=", ".join(sorted(map(label, fullest))))

    def _needless(self, state: State) -> Flaw | None:
        # Room to ask once for each child and once more, twice over, and to price the path.
        if not self._has_room or self.times[state] <= 2 * len(self.problem.successors(state)) + 4:
            return None
        message = _("Your search expands a state over and over, though it has memory to spare.")
        detail = _("It expanded {state} {times} times, though every node worth expanding fits.")
        return Flaw(message, detail, state=state).filled(times=self.times[state])

    def _hesitates(self, state: State) -> Flaw | None:
        """Two corridors are gone down again in turn, which no inherited f allows.

        A node is worked on when its f is the least. Its only child, if it was expanded before,
        comes back with that same f, and is both deeper and newer: it is due next. One switch
        could be a mere look at another node's successors, so it takes three in a row.
        """
        if not self.case.revisiting or self.times[state] == 1:
            self._revisited = []
        elif self._revisited[-1:] != [state]:
            self._revisited.append(state)
        last = self._revisited[-4:]
        if len(last) < 4 or not all(map(self._is_only_child, last[2:], last[:2])):
            return None
        if last[1] in self.nodes[last[2]].route or last[0] in self.nodes[last[3]].route:
            return None
        message = _("Your search goes back and forth inside a branch that it is generating again.")
        detail = _(
            "It expanded {states} again, in that order. They all come back with the f that "
            "was remembered for their branch, so {rival} was due right after {parent}."
        )
        flaw = Flaw(message, detail, rival=last[2])
        return flaw.filled(states=", ".join(map(label, last)), parent=label(last[0]))

    def _is_only_child(self, state: State, parent: State) -> bool:
        return [child for child, _cost in self.problem.successors(parent)] == [state]

    def _too_deep(self, route: Path) -> Flaw:
        message = _("Your search followed a route with more states than its memory can hold.")
        detail = _("{path} has {count} states.", path=arrows(route), count=len(route))
        return Flaw(message, detail, mistakes.PATH_LONGER_THAN_MEMORY)

    def finish(self, path: Path | None) -> Flaw | None:
        if path and len(path) > self.memory:
            return self._too_deep(path)
        flaw = self.case.too_dear(path)
        if flaw or not self.nodes or not path or len(path) == 1:
            return flaw
        return self._hold(tuple(path)) if path[-2] in self.times else None

    def waiting(self) -> Iterable[State]:
        return self.untried

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = [
            [label(state), number(node.f), str(self.times[state])]
            for state, node in self.nodes.items()
            if state in self.times or state in self.untried
        ]
        return [_("State"), "f", _("Expansions so far")], rows
