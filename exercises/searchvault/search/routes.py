"""The traps that RBFS and SMA* share. Every h here is admissible."""

import math
from collections import Counter
from random import Random

from searchkit.graphs import sketch
from searchlab import Graph
from searchlab.graph import Edge
from searchvault.graphs import costs_to_goal

# The search must leave A's branch for B's, then come back to it.
CHANGE_OF_MIND = sketch("SA SB3 AC CD3 DG BG5")
# By g alone, B comes first. By h alone, C does. By f, neither is expanded.
GUIDED = sketch("SA3 SB SC8 AG3 BG9 CG", A=3, B=8, C=1)
# Every state has the same f, on two branches that cannot be held together.
PLATEAU = sketch("SA SB AC BD CG DG", S=3, A=2, B=2, C=1, D=1)
DEAD_ENDS = sketch("SA SB2 AC2")


def random_tree(rng: Random, size: int, consistent: bool = True, widest: int = 3) -> Graph:
    """Up to three states lead to the goal. A state has `widest` children at most."""
    names = ["S", *(f"n{index}" for index in range(1, size))]
    edges: list[Edge] = [
        (names[max(0, index - rng.randint(1, widest))], names[index], rng.randint(1, 9))
        for index in range(1, size)
    ]
    children = Counter(source for source, _target, _cost in edges)
    exits = [name for name in names[size // 2 :] if children[name] < widest]
    edges += [(name, "G", rng.randint(1, 9)) for name in rng.sample(exits, min(3, len(exits)))]
    tree = Graph(edges, "S", "G")
    left = costs_to_goal(tree)
    most = max(cost for cost in left.values() if cost < math.inf)
    for state, cost in left.items():
        cost = int(min(cost, most))
        tree.estimates[state] = cost // 2 if consistent else rng.randint(0, cost)
    return tree
