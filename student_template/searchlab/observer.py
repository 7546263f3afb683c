"""Tells the handout's `watch` what a search asks of its problem. It takes any problem."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from searchlab.problem import Problem, State
from searchlab.sketches import MOST_EDGES, Sketch, sketch_of

Event = dict[str, Any]

_QUESTIONS = ("successors", "predecessors", "neighbours", "random_neighbour")
_MOST_CHILDREN = 8
_MOST_STATES_MET = 12


class Observer:
    """Calls `note` at each expansion of `stand_in`, with a function that describes it.

    `write` gives any value as short text. `painter` makes a replay of the events and the `summary`.
    """

    painter = "searchkit.watching"

    def __init__(
        self,
        problem: Any,
        write: Callable[[object], str],
        note: Callable[[Callable[[], Event]], None],
    ) -> None:
        self._problem, self._write, self._note = problem, write, note
        self._sketch: Sketch | None = None
        with suppress(Exception):
            self._sketch = sketch_of(problem)
        self._expanded: Counter[tuple[str, object]] = Counter()
        self._met: dict[object, State] = {}
        self._edges: dict[tuple[object, object], object] = {}
        asked = {n: partial(self._ask, n) for n in _QUESTIONS if hasattr(problem, n)}
        self.stand_in = _stand_in(problem, asked) if asked else problem

    def summary(self, returned: object) -> Event:
        """The problem's sketch, and how the search left it."""
        end = self._drawn(None)
        # Anything may come back, and only a path has a cost.
        with suppress(Exception):
            if isinstance(self._problem, Problem) and isinstance(returned, list | tuple):
                end["cost"] = float(self._problem.cost(returned))
                end["path"] = list(map(self._place, returned))
        return {"sketch": self._sketch or self._part_met(), "end": end}

    def _ask(self, question: str, *arguments: Any, **options: Any) -> Any:
        answer = getattr(self._problem, question)(*arguments, **options)
        state = next(iter([*arguments, *options.values()]), None)
        items = [answer] if question == "random_neighbour" else answer
        if isinstance(items, Iterator):
            items = list(items)
            answer = iter(items)
        has_costs = question in ("successors", "predecessors")
        children = [
            tuple(item) if has_costs and _is_pair(item) else (item, None)
            for item in (items if isinstance(items, list | tuple | set) else ())
        ]
        key = self._key(state)
        self._expanded[question, key] += 1
        self._met[key] = state
        if self._is_mapped():
            for child, cost in children:
                other = self._key(child)
                self._met[other] = child
                self._edges[(other, key) if question == "predecessors" else (key, other)] = cost
        self._note(partial(self._event, question, state, children))
        return answer

    def _event(self, question: str, state: State, children: list[tuple[Any, ...]]) -> Event:
        return {
            "question": question,
            "state": self._name(state),
            "times": self._expanded[question, self._key(state)],
            "count": len(children),
            "children": [
                [self._name(child), None if cost is None else self._write(cost)]
                for child, cost in children[:_MOST_CHILDREN]
            ],
            **self._drawn(state),
        }

    def _drawn(self, current: State) -> Event:
        done = dict.fromkeys(key for _question, key in self._expanded) if self._is_mapped() else {}
        return {
            "current": self._place(current),
            "done": [self._place(self._met[key]) for key in done],
            "waiting": [self._place(s) for key, s in self._met.items() if done and key not in done],
        }

    def _is_mapped(self) -> bool:
        """Whether a drawing can show every state that the search has met."""
        if self._sketch:
            return self._sketch["kind"] in ("graph", "terrain")
        return len(self._met) <= _MOST_STATES_MET

    def _part_met(self) -> Sketch | None:
        """A problem with no drawing of its own is drawn as the graph that the search uncovered."""
        if not (self._is_mapped() and 0 < len(self._edges) <= MOST_EDGES):
            return None
        names = {key: self._name(state) for key, state in self._met.items()}
        edges = [
            [names[source], names[target], cost if type(cost) in (int, float) else None]
            for (source, target), cost in self._edges.items()
        ]
        start = names.get(self._key(getattr(self._problem, "start", None)))
        goal = names.get(self._key(getattr(self._problem, "goal", None)))
        ends = {"start": start, "goals": [] if goal is None else [goal]}
        return {"kind": "graph", "edges": edges, "h": None, "two_way": False, "met": True, **ends}

    def _place(self, state: State) -> object:
        """The state as its drawing knows it: a name, or the numbers of a cell or a board."""
        if state is None:
            return None
        if self._sketch is None:
            return self._name(state)
        if self._sketch["kind"] == "graph":
            return str(state)
        with suppress(TypeError, ValueError):
            return list(map(int, state))
        return None

    def _name(self, state: State) -> str:
        return state[:40] if isinstance(state, str) and state else self._write(state)

    def _key(self, state: State) -> object:
        try:
            hash(state)
        except TypeError:
            return self._write(state)
        return state


def _is_pair(item: object) -> bool:
    return isinstance(item, tuple | list) and len(item) == 2


def _stand_in(problem: Any, replaced: dict[str, Any]) -> Any:
    """Passes for the problem in every way, so that the search runs as it does unwatched."""

    class StandIn:
        def __getattribute__(self, name: str) -> Any:
            return replaced[name] if name in replaced else getattr(problem, name)

        def __setattr__(self, name: str, value: object) -> None:
            setattr(problem, name, value)

        def __repr__(self) -> str:
            return repr(problem)

    for special in ("__len__", "__iter__", "__contains__", "__getitem__", "__str__"):
        if hasattr(problem, special):
            setattr(StandIn, special, staticmethod(getattr(problem, special)))
    return StandIn()
