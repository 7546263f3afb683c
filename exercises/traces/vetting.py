"""Make the pool of maps. `python -m traces.vetting` prints maps.json."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from searchlab import Graph
from searchvault.graphs import costs_to_goal, is_consistent

from .following import rivals
from .judge import TOWNS
from .tracing import RULES, Rules, Step, route, thresholds, trace

_POOL_SIZE = 300
# Roads between the places of a drawing with no crossing. Place 0 is S and place 6 is G.
_ROADS = ["01", "02", "03", "12", "23", "14", "24", "25", "35", "45", "46", "56"]


def is_telling(roads: Graph) -> bool:
    """Every map is about as long to trace, springs the same traps, and has one reading."""
    if not all(town in roads.states for town in TOWNS) or not is_consistent(roads):
        return False
    runs = {name: trace(roads, rules) for name, rules in RULES.items()}
    orders = {name: "".join(step.removed for step in run) for name, run in runs.items()}
    costs = {name: roads.cost(route(roads, RULES[name], run)) for name, run in runs.items()}
    passes = thresholds(roads)
    return (
        len(set(orders.values())) == len(orders)
        and all(len(order) >= 4 for order in orders.values())
        and 30 <= sum(map(len, orders.values())) <= 33
        and costs["greedy"] > costs["astar"]
        and len(runs["bfs"][-1].frontier) > 1
        and len(passes) in (3, 4)
        and passes[-1] - passes[0] >= len(passes)
        and any(_ties(runs["ucs"]))
        and all(_springs_traps(roads, RULES[name], runs[name]) for name in ("ucs", "astar"))
        and "".join(route(roads, RULES["astar"], runs["astar"])) != orders["astar"]
        and _has_one_reading(roads, runs)
        and all(
            [step.removed for step in trace(roads, rival)] != list(orders[name])
            for name in ("bfs", "dfs", "greedy")
            for _mistake, rival in rivals(RULES[name])
        )
    )


def _ties(steps: list[Step]) -> Iterator[bool]:
    for before, step in pairwise(steps):
        yield list(before.frontier.values()).count(before.frontier[step.removed]) > 1


def _offers(roads: Graph, rules: Rules, steps: list[Step]) -> Iterator[tuple[str, float, Step]]:
    """Each neighbour that is met again, the priority it is offered, and the step before."""
    for before, step in pairwise(steps[:-1]):
        for town, offer in rules.offers(roads, step.removed, before.frontier[step.removed]).items():
            yield town, offer, before


def _springs_traps(roads: Graph, rules: Rules, steps: list[Step]) -> bool:
    """A waiting town meets a cheaper route, another a dearer one, and G has to wait."""
    changes = [o - b.frontier[t] for t, o, b in _offers(roads, rules, steps) if t in b.frontier]
    return "G" in steps[-3].frontier and min(changes, default=0) < 0 < max(changes)


def _has_one_reading(roads: Graph, runs: dict[str, list[Step]]) -> bool:
    """Reopening, greedy's choice of parent and DFS's way with cycles would all change nothing."""
    weighted = runs["weighted"]
    left_at = {b.removed: a.frontier[b.removed] for a, b in pairwise(weighted)}
    offers = _offers(roads, RULES["weighted"], weighted)
    reopens = any(t not in b.frontier and o < left_at.get(t, 0) for t, o, b in offers)
    path = route(roads, RULES["greedy"], runs["greedy"])
    towns = [step.removed for step in runs["greedy"]]
    seen = Graph([e for e in roads.edges if {*e[:2]} <= {*towns}], "S", "G", two_way=True)
    dives = route(roads, RULES["dfs"], runs["dfs"]) == [step.removed for step in runs["dfs"]]
    return not reopens and dives and roads.cost(path) == costs_to_goal(seen)["S"]


def _random_map(rng: Random) -> Graph:
    names = ["S", *rng.sample(TOWNS[1:-1], 5), "G"]
    joined = [sorted((names[int(place)] for place in road), key=TOWNS.index) for road in _ROADS]
    roads = sorted((a, b, rng.randint(1, 9)) for a, b in rng.sample(joined, 11))
    # Distances on shorter roads are consistent estimates.
    shorter = [(a, b, rng.randint((cost + 2) // 3, cost)) for a, b, cost in roads]
    h = costs_to_goal(Graph(shorter, "S", "G", two_way=True))
    return Graph(roads, "S", "G", {town: h[town] for town in TOWNS}, two_way=True)


def make_pool() -> list[Graph]:
    rng = Random(0)
    pool: list[Graph] = []
    while len(pool) < _POOL_SIZE:
        if is_telling(roads := _random_map(rng)):
            pool.append(roads)
    return pool


if __name__ == "__main__":
    lines = [json.dumps({"roads": each.edges, "h": each.estimates}) for each in make_pool()]
    print("[\n" + ",\n".join(lines) + "\n]")
