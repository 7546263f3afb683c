"""What lies within a bound, whatever the order in which a search goes through it."""

from typing import NamedTuple

from searchkit.values import at_most
from searchlab import Problem
from searchlab.problem import State


class Cut(NamedTuple):
    """A route that ends just beyond the bound."""

    f: float
    g: float
    state: State


class Contour:
    """Routes may loop, as a search may compare f with the bound before it looks for a cycle.

    With `by_depth`, f is the number of steps.
    """

    def __init__(self, problem: Problem, by_depth: bool = False) -> None:
        self.problem = problem
        self.inside: set[State] = set()
        self._by_depth = by_depth
        self.cuts = {self._cut(problem.start, 0)}
        self._met = set(self.cuts)

    def widen(self, bound: float) -> None:
        while admitted := {cut for cut in self.cuts if at_most(cut.f, bound)}:
            self.cuts -= admitted
            for _f, g, state in admitted:
                self.inside.add(state)
                onward = {
                    self._cut(child, g + (1 if self._by_depth else cost))
                    for child, cost in self.problem.successors(state)
                }
                self.cuts |= onward - self._met
                self._met |= onward

    def first_new(self) -> Cut | None:
        """The least cut that no search may ignore: any other is a dearer route to a known state."""
        return min((cut for cut in self.cuts if cut.state not in self.inside), default=None)

    def holds_goal(self) -> bool:
        return any(map(self.problem.is_goal, self.inside))

    def _cut(self, state: State, g: float) -> Cut:
        return Cut(g if self._by_depth else g + self.problem.h(state), g, state)
