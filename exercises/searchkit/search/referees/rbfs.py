"""Follow a recursive best-first search: its current path, their children and backed-up values."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.checking import number, translator
from searchkit.search import Flaw, Path, Referee, Run, mistakes
from searchkit.search.flaws import unreached
from searchkit.search.presentation import label
from searchkit.search.referees.routes import RouteCase, is_tree
from searchkit.values import at_most
from searchlab.problem import State

_ = translator(__file__)


class RbfsRules(NamedTuple):
    """One way to pass values down.

    Children inherit their parent's value always in Russell and Norvig's version, and in Korf's
    only if it was backed up. With a consistent h, the two are the same, and so is a start whose
    value is left at 0.
    """

    inherits: Literal["always", "backed_up", "own_f", "never"] = "always"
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
    function = "rbfs"

    def referees(self, run: Run) -> Iterable[Referee]:
        accepted = INHERITING if self.inheriting else INHERITING + NOT_INHERITING
        return (RbfsReferee(self, rules) for rules in accepted)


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


class RbfsReferee(Referee):
    case: Rbfs

    def __init__(self, case: Rbfs, rules: RbfsRules) -> None:
        super().__init__(case)
        self.rules = rules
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
            f = self.problem.h(state) if self.rules.values_start else 0
            self._enter(_Node(state, 0, f, f), math.inf)
            return None
        held = any(child.state == state for call in self.calls for child in call.children)
        self._unwind()
        call = self.calls[-1]
        due = (child for child in call.children if at_most(child.value, call.least()))
        node = next((child for child in due if child.state == state), None)
        if node is None:
            return self._objection(state, held)
        siblings = [child.value for child in call.children if child is not node]
        self._enter(node, self.limit(call.limit, min(siblings, default=math.inf)))
        return None

    def limit(self, inherited: float, sibling: float) -> float:
        return min(inherited, sibling)

    def barred(self, state: State) -> Collection[State]:
        """The states that do not count among its children."""
        return {state, *(call.node.state for call in self.calls)}

    def _unwind(self) -> None:
        while len(self.calls) > 1:
            call = self.calls[-1]
            if call.least() < math.inf and at_most(call.least(), call.limit):
                return
            call.node.value = call.least()
            self.calls.pop()

    def _enter(self, node: _Node, limit: float) -> None:
        barred = self.barred(node.state)
        backed_up = node.value if node.value > node.f else 0
        floor = {"always": node.value, "backed_up": backed_up, "own_f": node.f, "never": 0}
        children = []
        for child, cost in self.problem.successors(node.state):
            if child not in barred:
                g = node.g + cost
                f = g + self.problem.h(child)
                children.append(_Node(child, g, f, max(f, floor[self.rules.inherits])))
        self.expanded.add(node.state)
        self.generated.update(child.state for child in children)
        self.calls.append(_Call(node, limit, children))

    def _objection(self, state: State, held: bool) -> Flaw:
        if not held:
            message = _("Your search expanded a state that it should have forgotten.")
            detail = _(
                "It went straight to {state}, which is not a child of any state on its "
                "current path. It had kept that state from a branch that it had left."
            )
            return Flaw(message, detail, mistakes.KEEPS_WHOLE_FRONTIER, state=state).filled()
        rival = min(self.calls[-1].children, key=lambda child: child.value)
        message = _("Your search expanded a state when the values of f called for another.")
        detail = _("It expanded {state}, when {rival} was due with f = {least}.")
        return Flaw(message, detail, state=state, rival=rival.state).filled(least=rival.value)

    def finish(self, path: Path | None) -> Flaw | None:
        flaw = self.case.too_dear(path)
        if flaw or not self.follows or not path or len(path) == 1:
            return flaw
        self._unwind()
        if [call.node.state for call in self.calls] == path[:-1]:
            return None
        message = _("Your search returned a path that it was not on, or stopped before it was due.")
        detail = _("By the rules, the search was not yet at {state}.")
        return Flaw(message, detail, state=path[-1]).filled()

    def waiting(self) -> Iterable[State]:
        held = {child.state for call in self.calls for child in call.children}
        return held - {call.node.state for call in self.calls}

    def table(self) -> tuple[list[str], list[list[str]]]:
        rows = [
            [
                label(call.node.state),
                number(call.limit),
                "  ".join(f"{label(c.state)} ({number(c.value)})" for c in call.children),
            ]
            for call in self.calls
        ]
        return [_("Current path"), _("Limit"), _("Children (f)")], rows
