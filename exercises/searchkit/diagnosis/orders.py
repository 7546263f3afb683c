"""Tell from the record of a search on a tree which algorithm could have made it.

On a tree each state has one route, so the record is the same however a search deals with repeated
states, parents or its result. Only the order of expansion is left.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain, groupby, pairwise
from random import Random

from searchkit.graphs import LETTERS
from searchkit.search import Run
from searchkit.search.referees.beam import Beam
from searchkit.search.referees.rbfs import Rbfs
from searchlab import Graph
from searchlab.problem import State

Order = Callable[[list[State]], Iterable[State]]
Key = Callable[[State], float]
# The goal is not called G, so an answer that names G has not read it from the problem.
START, GOAL = "S", "Z"
# A search that was stopped by its budget has shown its order once it has this many states.
_ENOUGH_STATES = 10


class Tree:
    """A random tree with two children a state at most, and estimates that follow no rule.

    The goal lies behind one very dear step from `last`, so h is admissible. That state looks worst,
    lies deep and comes late in a walk from either side, so any search expands much of the tree.
    """

    def __init__(self, seed: int, size: int, costs: range, estimates: range) -> None:
        rng = Random(seed)
        pool = LETTERS if size < len(LETTERS) else [a + b for a in LETTERS for b in LETTERS]
        names = [START, *rng.sample([name for name in pool if name != GOAL], size - 1)]
        self.route: dict[State, tuple[State, ...]] = {START: (START,)}
        self.g: dict[State, float] = {START: 0}
        self._f: dict[float, dict[State, float]] = {}
        edges, places = [], [START, START]
        for index, name in enumerate(names[1:]):
            parent = places.pop(rng.randrange(min(len(places), 1 + index // 2)))
            # Some dead ends lie near the start, where only a search that starts again repeats them.
            places += [name] * (0 if index % 6 == 3 else 2)
            edges.append((parent, name, rng.choice(costs)))
            self.route[name], self.g[name] = (
                (*self.route[parent], name),
                self.g[parent] + edges[-1][2],
            )
        self.height = max(map(len, self.route.values()))
        self.graph = Graph(edges, START, GOAL)
        ahead, behind = self.walk(list), self.walk(reversed)
        deep = [s for s in names if len(self.route[s]) >= self.height - 1 and not self.children(s)]
        self.last = max(deep, key=lambda state: min(ahead.index(state), behind.index(state)))
        h = {name: rng.choice(estimates) for name in names} | {self.last: estimates[-1] + 1}
        dear = 20 * (size * costs[-1] + h[self.last])
        self.graph = Graph([*edges, (self.last, GOAL, dear)], START, GOAL, h)

    @cached_property
    def uninformed(self) -> Graph:
        return Graph(self.graph.edges, START, GOAL)

    def children(self, state: State) -> list[State]:
        return [child for child, _cost in self.graph.successors(state) if child != GOAL]

    def walk(self, order: Order, state: State = START) -> list[State]:
        """The states, depth first."""
        below = (self.walk(order, child) for child in order(self.children(state)))
        return [state, *chain.from_iterable(below)]

    def depth(self, state: State) -> float:
        return len(self.route[state])

    def f(self, w: float) -> Key:
        """g + w·h, but never below its value further up the route, as with pathmax."""
        if w not in self._f:
            own = {state: g + w * self.graph.h(state) for state, g in self.g.items()}
            self._f[w] = {state: max(map(own.__getitem__, self.route[state])) for state in own}
        return self._f[w].__getitem__


class Record:
    """The expansions of one run on a tree. Asking twice in a row counts once."""

    def __init__(self, tree: Tree, run: Run) -> None:
        self.tree, self.run = tree, run
        self.whole = [state for state, _same in groupby(run.states) if state != GOAL]
        self.first = list(dict.fromkeys(self.whole))
        # What follows the last new state may be a later round, or the pricing of a path.
        self.events = self.whole[: self.whole.index(self.first[-1]) + 1] if self.first else []

    @cached_property
    def is_sound(self) -> bool:
        """Whether each state was expanded only after its parent."""
        route, turn = self.tree.route, {state: n for n, state in enumerate(self.first)}
        return bool(turn) and all(
            state in route and all(turn.get(above, n + 1) <= n for above in route[state])
            for state, n in turn.items()
        )

    @property
    def is_complete(self) -> bool:
        was_stopped = self.run.failure and self.run.failure.fault == "stopped"
        return self.tree.last in self.first or bool(was_stopped and self.first[_ENOUGH_STATES:])

    @property
    def repeats(self) -> bool:
        return len(self.events) > len(self.first)

    @cached_property
    def repeats_dead_ends(self) -> bool:
        ends = self._dead_ends(self.events)
        return len(set(ends)) < len(ends)

    @cached_property
    def jumps(self) -> bool:
        """Whether it went straight into a branch that it had left, and so had kept it."""
        route = self.tree.route
        return any(set(route[b][:-1]) - set(route[a]) for a, b in pairwise(self.events))

    def takes_least(self, key: Key) -> bool:
        """Whether each new state had the least key of those that were waiting."""
        waiting = {START: key(START)}
        for state in self.first:
            if waiting.pop(state) > min(waiting.values(), default=key(state)):
                return False
            waiting.update((child, key(child)) for child in self.tree.children(state))
        return self.is_complete

    def dives(self, in_any_order: bool) -> bool:
        """Depth first, with the children as they are listed or the other way round."""
        if self.jumps:
            return False
        turn = {state: n for n, state in enumerate(self.first)}
        its_own = partial(sorted, key=lambda state: turn.get(state, len(turn)))
        orders: list[Order] = [its_own] if in_any_order else [list, reversed]
        walks = map(self.tree.walk, orders)
        is_one = self.first in (walk[: len(self.first)] for walk in walks)
        steps_down = [b for a, b in pairwise(self.events) if self.tree.route[b][-2:] == (a, b)]
        goes_down_once = len(set(steps_down)) == len(steps_down) and not self.repeats_dead_ends
        return is_one and goes_down_once and self.is_complete

    def deepens(self, key: Key) -> bool:
        """Whether it went through all the earlier states again each time the key rose."""
        if not self.repeats or self.jumps:
            return False
        times, levels = Counter(self.events), set(map(key, self.first))
        rises = {state: sum(level > key(state) for level in levels) for state in self.first}
        starts_again = all(times[state] >= rises[state] for state in self.first)
        return starts_again and self.takes_least(key)

    def deepens_from_memory(self, key: Key) -> bool:
        """How `deepens` looks if successors are stored: depth first at each value of the key."""
        route = self.tree.route
        for _level, group in groupby(self.first, key):
            states = list(group)
            if any(route[b][-2] in set(states) - set(route[a]) for a, b in pairwise(states)):
                return False
        return not self.repeats and self.takes_least(key)

    def backs_up(self, graph: Graph) -> bool:
        """Whether it forgets branches and comes back to them as RBFS does."""
        if not (self.repeats_dead_ends and self.is_complete):
            return False
        return any(not any(map(each.see, self.events)) for each in Rbfs(graph).referees(self.run))

    def keeps_a_beam(self, graph: Graph, k: int) -> bool:
        referee = next(iter(Beam(graph, k).referees(self.run)))
        if self.repeats_dead_ends or any(map(referee.see, self.first)):
            return False
        return self.is_complete or not referee.finish(None)

    def starts_again(self, keys: Sequence[Key]) -> bool:
        """Whether it came back to the dead ends in the order of a new search by one of the keys."""
        times: Counter[State] = Counter()
        again = []
        for state in self._dead_ends(self.whole):
            times[state] += 1
            again += [state] * (times[state] == 2)
        in_order = any(all(key(a) <= key(b) for a, b in pairwise(again)) for key in keys)
        return self.is_complete and in_order and 2 * len(again) > len(times)

    def _dead_ends(self, events: Sequence[State]) -> list[State]:
        return [state for state in events if not self.tree.graph.successors(state)]
