"""Follow a recursive best-first search: its current path, their children and backed-up values."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.checking import Student, number, translator
from searchkit.bestfirst.replay import Key
from searchkit.paths import Flaw, Run, Search, label, run_search
from searchkit.thrifty import mistakes
from searchkit.thrifty.judging import TOLERANCE, Path, Referee, unreached
from searchkit.thrifty.routes import BUDGET, RouteCase, cheapest_route, falls_short, is_tree
from searchlab.problem import State

_ = translator(__file__)
SEARCH = Search("rbfs")


class RbfsRules(NamedTuple):
    """One way to run RBFS, right or wrong.

    Children inherit their parent's value always in Russell and Norvig's version, and in Korf's
    only if it was backed up. With a consistent h, the two are the same, and so is a start whose
    value is left at 0.
    """

    inherits: Literal["always", "backed_up", "own_f", "never"] = "always"
    key: Key = Key(g=1, h=1)
    limit: Literal["both", "sibling", "none"] = "both"
    skips: Literal["path", "expanded", "generated"] = "path"
    values_start: bool = True


INHERITING = (RbfsRules("always"), RbfsRules("backed_up"), RbfsRules(values_start=False))
NOT_INHERITING = (RbfsRules("never"), RbfsRules("own_f"))


@dataclass(frozen=True)
class Rbfs(RouteCase):
    """The order is judged on trees, and with `in_order`. Elsewhere a search may prune soundly.

    Inheritance is only demanded with `inheriting`, so that leaving it out is paid for once.
    """

    inheriting: bool = False
    in_order: bool = False

    def run(self, student: Student) -> Run:
        return run_search(student, SEARCH, self.problem, BUDGET)

    def referees(self) -> list[Referee]:
        accepted = INHERITING if self.inheriting else INHERITING + NOT_INHERITING
        return [Recursion(self, rules) for rules in accepted]

    def best(self) -> Path | None:
        return cheapest_route(self.problem)


@dataclass
class _Node:
    state: State
    g: float
    f: float
    value: float


@dataclass
class _Call:
    node: _Node
    limit: float
    children: list[_Node]

    def least(self) -> float:
        return min((child.value for child in self.children), default=math.inf)


class Recursion(Referee):
    def __init__(self, case: Rbfs, rules: RbfsRules) -> None:
        self.case, self.problem, self.rules = case, case.problem, rules
        self.follows = case.in_order or is_tree(case.problem)
        self.calls: list[_Call] = []
        self.expanded: set[State] = set()
        self.generated = {self.problem.start}

    def see(self, state: State) -> Flaw | None:
        on_path = any(call.node.state == state for call in self.calls)
        if not self.follows or on_path or self.problem.is_goal(state):
            return None
        if state not in self.generated:
            return unreached(state)
        if not self.calls:
            f = self.rules.key.h * self.problem.h(state) if self.rules.values_start else 0
            self._enter(_Node(state, 0, f, f), math.inf)
            return None
        held = any(child.state == state for call in self.calls for child in call.children)
        self._unwind()
        call = self.calls[-1]
        due = (child for child in call.children if child.value <= call.least() + TOLERANCE)
        node = next((child for child in due if child.state == state), None)
        if node is None:
            return self._objection(state, held)
        siblings = [child.value for child in call.children if child is not node]
        sibling = min(siblings, default=math.inf)
        limits = {"both": min(call.limit, sibling), "sibling": sibling, "none": math.inf}
        self._enter(node, limits[self.rules.limit])
        return None

    def _unwind(self) -> None:
        while len(self.calls) > 1:
            call = self.calls[-1]
            if call.least() < math.inf and call.least() <= call.limit + TOLERANCE:
                return
            call.node.value = call.least()
            self.calls.pop()

    def _enter(self, node: _Node, limit: float) -> None:
        rules, path = self.rules, {node.state, *(call.node.state for call in self.calls)}
        skipped = {"path": path, "expanded": self.expanded, "generated": self.generated}
        backed_up = node.value if node.value > node.f else 0
        floor = {"always": node.value, "backed_up": backed_up, "own_f": node.f, "never": 0}
        children = []
        for child, cost in self.problem.successors(node.state):
            if child not in skipped[rules.skips]:
                g = node.g + cost
                f = rules.key.g * g + rules.key.h * self.problem.h(child)
                children.append(_Node(child, g, f, max(f, floor[rules.inherits])))
        self.expanded.add(node.state)
        self.generated.update(child.state for child in children)
        self.calls.append(_Call(node, limit, children))

    def _objection(self, state: State, held: bool) -> Flaw:
        if not held:
            return Flaw(
                _("Your search expanded a state that it should have forgotten."),
                _(
                    "It went straight to {state}, which is not a child of any state on its "
                    "current path. It had kept that state from a branch that it had left.",
                    state=label(state),
                ),
                mistakes.KEEPS_WHOLE_FRONTIER,
            )
        rival = min(self.calls[-1].children, key=lambda child: child.value)
        return Flaw(
            _("Your search expanded a state when the values of f called for another."),
            _(
                "It expanded {state}, when {rival} was due with f = {least}.",
                state=label(state),
                rival=label(rival.state),
                least=rival.value,
            ),
        )

    def finish(self, path: Path | None) -> Flaw | None:
        flaw = falls_short(self.problem, path, self.case.best())
        if flaw or not self.follows or not path or len(path) == 1:
            return flaw
        self._unwind()
        if [call.node.state for call in self.calls] == path[:-1]:
            return None
        return Flaw(
            _("Your search returned a path that it was not on, or stopped before it was due."),
            _("By the rules, the search was not yet at {goal}.", goal=label(path[-1])),
        )

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = [
            [
                label(call.node.state),
                _shown(call.limit),
                "  ".join(f"{label(c.state)} ({_shown(c.value)})" for c in call.children),
            ]
            for call in self.calls
        ]
        return [_("Current path"), _("Limit"), _("Children (f)")], rows


def _shown(value: float) -> str:
    return "∞" if value == math.inf else number(value)
