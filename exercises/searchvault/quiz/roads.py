"""Small two-way maps, written {"S–K": 2}, and the searches that questions ask about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

from searchkit.quiz import Given
from searchvault.quiz.family import STATES, need, only_least

Roads = Mapping[str, int]
Key = Callable[[str, int], float]


class Run(NamedTuple):
    """A search's path and cost, and the states that it removed, each with its key."""

    path: str
    cost: int
    removed: list[tuple[str, float]]

    @property
    def order(self) -> str:
        return "".join(state for state, _key in self.removed)

    @property
    def keys(self) -> str:
        return ", ".join(f"{state}\u00a0({key})" for state, key in self.removed)


def as_roads(costs: Mapping[tuple[str, str], int]) -> dict[str, int]:
    """The roads by name, in an order that gives away nothing of how the map was built."""
    rank = f"S{STATES}G".index
    ends = {tuple(sorted(pair, key=rank)): cost for pair, cost in costs.items()}
    return {"–".join(pair): ends[pair] for pair in sorted(ends, key=lambda p: [*map(rank, p)])}


def random_roads(rng: Random, towns: int = 4, count: int = 8) -> dict[str, int]:
    chain = ["S", *rng.sample(STATES, towns), "G"]
    joined = list(pairwise(chain))
    others = [pair for pair in combinations(chain, 2) if pair not in [*joined, ("S", "G")]]
    joined += rng.sample(others, count - len(joined))
    return as_roads({pair: rng.randint(1, 9) for pair in joined})


def with_estimates(rng: Random, roads: Roads, below: int, above: int = 0) -> Given:
    """The roads with a random h, within these margins of each true distance."""
    h = {
        state: max(1, left + rng.randint(-below, above)) if left else 0
        for state, left in distances(roads).items()
    }
    return {"roads": roads, "h": h}


def neighbours(roads: Roads, state: str) -> dict[str, int]:
    found = {road.replace(state, "").strip("–"): c for road, c in roads.items() if state in road}
    return dict(sorted(found.items()))


def states_of(roads: Roads) -> list[str]:
    return [state for state in f"S{STATES}G" if any(state in road for road in roads)]


def distances(roads: Roads) -> dict[str, int]:
    left = dict.fromkeys(states_of(roads), sum(roads.values())) | {"G": 0}
    for _round in range(len(left)):
        for (one, _dash, other), cost in ((tuple(road), c) for road, c in roads.items()):
            left[one] = min(left[one], left[other] + cost)
            left[other] = min(left[other], left[one] + cost)
    return left


def cost_of(roads: Roads, path: str) -> int:
    return sum(neighbours(roads, state)[following] for state, following in pairwise(path))


def simple_paths(roads: Roads, path: str = "S") -> Iterator[str]:
    """In the order of a depth-first search that tries neighbours alphabetically."""
    if path[-1] == "G":
        yield path
        return
    for state in neighbours(roads, path[-1]):
        if state not in path:
            yield from simple_paths(roads, path + state)


def cheapest_path(roads: Roads) -> str:
    return str(only_least({path: cost_of(roads, path) for path in simple_paths(roads)}))


def best_first(
    roads: Roads, key: Key, *, reopen: bool = True, update: bool = True, early: bool = False
) -> Run:
    """Search from S to G by `key`. A map on which a tie would decide anything is refused."""
    best = {"S": (0, "S")}
    frontier = {"S": key("S", 0)}
    removed: list[tuple[str, float]] = []
    while True:
        need(frontier)
        state = only_least(frontier)
        removed.append((state, frontier.pop(state)))
        g, path = best[state]
        if state == "G":
            return Run(path, g, removed)
        for child, cost in neighbours(roads, state).items():
            if early and child == "G":
                return Run(path + child, g + cost, removed)
            may_change = update if child in frontier else reopen
            if child not in best or (may_change and g + cost < best[child][0]):
                best[child] = (g + cost, path + child)
                frontier[child] = key(child, g + cost)


def arrows(path: str) -> str:
    return " → ".join(path)
