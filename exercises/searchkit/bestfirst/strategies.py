"""The best-first searches of the course, each with the rule sets that count as right."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from searchkit.bestfirst.replay import Key, Rules
from searchkit.paths import Search


@dataclass(frozen=True)
class Strategy:
    """A run is right if it keeps to any one of `accepted`. `key_name` is for messages."""

    search: Search
    key_name: Literal["f", "g", "h", "depth"]
    promise: Literal["cheapest", "bounded", "fewest_steps", "any"]
    accepted: tuple[Rules, ...]

    @property
    def weight(self) -> float:
        return self.accepted[0].key.h


ASTAR = Strategy(
    Search("astar"), "f", "cheapest", (Rules(Key(g=1, h=1)), Rules(Key(g=1, h=1), pathmax=True))
)
UCS = Strategy(Search("ucs", uses_h=False), "g", "cheapest", (Rules(Key(g=1)),))
GREEDY = Strategy(Search("greedy"), "h", "any", (Rules(Key(h=1), on_closed="ignore"),))
BFS = Strategy(
    Search("bfs", uses_h=False),
    "depth",
    "fewest_steps",
    (Rules(Key(g=1), measure="steps", stop="either"),),
)


def weighted(w: float, function: str = "weighted_astar") -> Strategy:
    """With a consistent h, the bound holds whether or not closed states are reopened."""
    rules = Rules(Key(g=1, h=w))
    accepted = (rules._replace(on_closed="ignore"), rules, rules._replace(on_closed="optional"))
    return Strategy(
        Search(function, arguments=(w,)), "f", "bounded" if w > 1 else "cheapest", accepted
    )
