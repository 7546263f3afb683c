"""What RBFS and SMA* share: they search the tree of routes, so their graphs are trees or small."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from grader.checking import translator
from searchkit.search import Case, Flaw, Path
from searchkit.search.flaws import returned
from searchkit.search.paths import best_route
from searchkit.values import at_most
from searchlab import Graph
from searchlab.graph import Edge

_ = translator(__file__)


@dataclass(frozen=True)
class RouteCase(Case):
    """Its `best` path is known however many states there are, so it can judge the result."""

    problem: Graph
    repeats_states = True

    @cached_property
    def best(self) -> Path | None:
        return best_route(self.problem, self.length)

    def too_dear(self, path: Path | None) -> Flaw | None:
        if self.best is None or (path and at_most(self.length(path), self.length(self.best))):
            return None
        if path is None:
            message = _("Your function returned None, but a path is within its reach.")
            return Flaw(message, returned(None))
        return Flaw(_("Your path is not the cheapest one within reach."), state=path[-1])


def is_tree(graph: Graph) -> bool:
    """Whether one route at most leads to each state that is not a goal."""
    entries = Counter(child for state in graph.states for child, _cost in graph.successors(state))
    entries[graph.start] += 1
    return all(count == 1 or graph.is_goal(state) for state, count in entries.items())


def spider(legs: int, length: int) -> Graph:
    """Corridors from S whose costs interleave, so the best state is on another leg at each step.

    The first leg leads to G, by a path of `length` + 2 states. The others are dead ends.
    """
    edges: list[Edge] = []
    for leg, letter in enumerate("ABCDEF"[:legs]):
        edges.append(("S", f"{letter}1", leg + 1))
        edges += [(f"{letter}{n}", f"{letter}{n + 1}", legs) for n in range(1, length)]
    return Graph([*edges, (f"A{length}", "G", legs)], "S", "G")
