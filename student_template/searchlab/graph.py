"""A problem given by its edges."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from searchlab.problem import Problem, State, explained

Edge = tuple[State, State, float]


class Graph(Problem):
    """Graph([("S", "A", 1), ("A", "G", 2)], "S", "G", estimates={"S": 3, "A": 2})

    For several goals, give a set. A state with no estimate has h = 0.
    """

    def __init__(
        self,
        edges: Iterable[Edge],
        start: State,
        goal: State | set[State],
        estimates: Mapping[State, float] | None = None,
        two_way: bool = False,
    ) -> None:
        self.edges: list[Edge] = [(source, target, cost) for source, target, cost in edges]
        self.start = start
        self.goals = set(goal) if isinstance(goal, set | frozenset | list) else {goal}
        if len(self.goals) == 1:
            (self.goal,) = self.goals
        self.estimates = dict(estimates or {})
        self.two_way = two_way
        self._children: dict[State, list[tuple[State, float]]] = {start: []}
        for source, target, cost in self.edges:
            self._children.setdefault(source, []).append((target, cost))
            back = self._children.setdefault(target, [])
            if two_way and source != target:
                back.append((source, cost))
        for each in sorted(self.goals):
            self._children.setdefault(each, [])

    @property
    def states(self) -> list[State]:
        return list(self._children)

    def is_goal(self, state: State) -> bool:
        return state in self.goals

    def successors(self, state: State) -> list[tuple[State, float]]:
        return self._children[state].copy()

    def predecessors(self, state: State) -> list[tuple[State, float]]:
        """A new list of (previous_state, cost), for searching backward."""
        return [
            (source, cost)
            for source, children in self._children.items()
            for child, cost in children
            if child == state
        ]

    def h(self, state: State) -> float:
        if state not in self._children:
            raise explained(KeyError(f"h({state!r})"), "This is not a state of this graph.")
        return self.estimates.get(state, 0)

    def arguments(self) -> dict[str, Any]:
        return {
            "edges": self.edges,
            "start": self.start,
            "goal": self.goal if len(self.goals) == 1 else sorted(self.goals),
            "estimates": self.estimates,
            "two_way": self.two_way,
        }

    def __repr__(self) -> str:
        given = [
            f"{name}={value!r}"
            for name, value in self.arguments().items()
            if value or name != "estimates"
        ]
        return f"Graph({', '.join(part for part in given if part != 'two_way=False')})"
