"""Make the pool of maps. `python -m traces.vetting` prints networks.json."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from string import ascii_lowercase, digits

from searchlab import Graph
from searchvault.graphs import costs_to_goal, is_consistent

from .following import rivals
from .judge_maps import NAMINGS, ROADS, TOWNS, Network
from .tracing import RULES, Rules, Step, route, thresholds, trace

_POOL_SIZE = 4000
_FEWEST_NAMINGS = 16
_ESTIMATES_TRIED = 20


def is_suitable(roads: Graph) -> bool:
    """Every map is about as long to trace, springs the same traps, and has one reading."""
    if not all(town in roads.states for town in TOWNS) or not _dives(roads):
        return False
    runs = {name: trace(roads, rules) for name, rules in RULES.items()}
    orders = {name: "".join(step.removed for step in run) for name, run in runs.items()}
    costs = {name: roads.cost(route(roads, RULES[name], run)) for name, run in runs.items()}
    return (
        len(set(orders.values())) == len(orders)
        and all(len(order) >= 4 for order in orders.values())
        and 30 <= sum(map(len, orders.values())) <= 33
        and costs["greedy"] > costs["astar"]
        and len(runs["bfs"][-1].frontier) > 1
        and len(passes := thresholds(roads)) in (3, 4)
        and passes[-1] - passes[0] >= len(passes)
        and is_consistent(roads)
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


def _dives(roads: Graph) -> bool:
    """Whether DFS never backs up, so that how it handles cycles changes nothing."""
    steps = trace(roads, RULES["dfs"])
    return route(roads, RULES["dfs"], steps) == [step.removed for step in steps]


def _has_one_reading(roads: Graph, runs: dict[str, list[Step]]) -> bool:
    """Whether the answers stay the same with reopening, or if greedy updates parents."""
    weighted = runs["weighted"]
    left_at = {b.removed: a.frontier[b.removed] for a, b in pairwise(weighted)}
    offers = _offers(roads, RULES["weighted"], weighted)
    reopens = any(t not in b.frontier and o < left_at.get(t, 0) for t, o, b in offers)
    path = route(roads, RULES["greedy"], runs["greedy"])
    towns = [step.removed for step in runs["greedy"]]
    seen = Graph([e for e in roads.edges if {*e[:2]} <= {*towns}], "S", "G", two_way=True)
    return not reopens and roads.cost(path) == costs_to_goal(seen)["S"]


def _random_network(rng: Random) -> Network | None:
    """Draw one network, or None if it is unsuitable, as most are. Cheap tests come first."""
    costs = rng.choices(range(1, 10), k=len(ROADS))
    costs[rng.randrange(len(ROADS))] = 0
    roads = Network(costs, []).named(TOWNS)
    steps = trace(roads, RULES["ucs"])
    if len(steps) < 4 or not any(_ties(steps)) or not _springs_traps(roads, RULES["ucs"], steps):
        return None
    for _attempt in range(_ESTIMATES_TRIED):
        # Distances on shorter roads are consistent estimates.
        shorter = [(a, b, rng.randint(int(cost + 2) // 3, int(cost))) for a, b, cost in roads.edges]
        h = costs_to_goal(Graph(shorter, "S", "G", two_way=True))
        roads.estimates = h
        steps = trace(roads, RULES["astar"])
        if len(steps) >= 4 and _springs_traps(roads, RULES["astar"], steps):
            network = Network(costs, [int(h[town]) for town in TOWNS])
            if any(_suitable_namings(network, rng.sample(NAMINGS, 4))):
                return network._replace(namings=list(_suitable_namings(network, NAMINGS)))
    return None


def _suitable_namings(network: Network, namings: list[str]) -> Iterator[str]:
    return (names for names in namings if is_suitable(network.named(names)))


def as_line(network: Network) -> str:
    """What `Network.from_line` reads."""
    estimates = "".join((digits + ascii_lowercase)[h] for h in network.estimates)
    bits = sum(1 << NAMINGS.index(names) for names in network.namings)
    return f"{''.join(map(str, network.costs))} {estimates} {bits:x}"


def make_pool() -> Iterator[Network]:
    """Each network has a seed of its own, so that any one can be made again alone."""
    return map(make_network, range(_POOL_SIZE))


def make_network(seed: int) -> Network:
    rng = Random(seed)
    while True:
        network = _random_network(rng)
        if network and len(network.namings) >= _FEWEST_NAMINGS:
            return network


if __name__ == "__main__":
    print(json.dumps(list(map(as_line, make_pool())), indent=0))
