"""Small graphs, each built so that one mistake shows under every tie-break.

Checks pass them through `disguises`. Every h here is consistent, except in REOPENING.
"""

from __future__ import annotations

from searchkit.graphs import sketch
from searchlab import Graph
from searchlab.graph import Edge

# At this scale, routes cost more than a careless infinity such as 999999, but less than 10**9.
HUGE = 10**6

EARLY_GOAL = sketch("SG10 SA AG2", S=3, A=2)
CHEAPER_ROUTE = sketch("SA SB5 AB BG2")
OVERTAKING = sketch("SA SG6 SB9 AB BG")
DEARER_ROUTE = sketch("SA SB2 AB5 BG")
MANY_CHEAP_STEPS = sketch("SA2 AB2 BC2 CG2 SD DG9")
SMALL_STEPS_ADD_UP = sketch("SA3 AB3 BG3 SC4 CG")
REOPENING = sketch("SA AC SB BC2 CG3", A=4, B=1, C=1)
# What lies beyond the reopened state was closed too, and a rival route is nearly as good.
DEEP_REOPENING = sketch("SA AC SC5 CD DG9 SG13", A=10)
TWO_GOALS = sketch("SX7 SA AY2 SB5 BX", "XY")
WORK_LEFT_OVER = sketch("SG SA2 AB BG")
TIES = sketch("SA SB AC BC CG")
NO_PATH = sketch("SA SB2 GA")
CYCLE_WITHOUT_PATH = sketch("SA AB BS AS2 BB GS")
# B is one step from S, and is met again from A while it still waits, in either order.
LATER_PARENT = sketch("SA SB AB BA AC CG")
SHORT_AND_LONG = sketch("SA9 AG9 SB BC CD DG")
# The best-looking child leads only to states that look worse than the one passed over.
FALSE_LEAD = sketch("SA2 SB2 AC3 CG4 BG3", S=3, A=1, B=2, C=4)
DEAD_END = sketch("SA2 SB BG3", S=3, A=1, B=2)
DEAR_BUT_CLOSE = sketch("SA9 SB AG BG3", S=4, A=1, B=3)
START_IS_GOAL = sketch("SA AS", "S")
ALL = [value for value in globals().values() if isinstance(value, Graph)]


def balance(w: float, margin: int, size: int = 1000) -> Graph:
    """The goal's key is `margin` above A's, which is nearly all h. Any other weight tips it."""
    edges = [("S", "A", 2), ("A", "G", size), ("S", "G", round(w * size) + 2 + margin)]
    return Graph(edges, "S", "G", {"A": size})


def ladder(rungs: int = 12) -> Graph:
    """Few states, but twice as many equal routes to each rung as to the one before."""
    edges: list[Edge] = [("S", "a0", 1), ("S", "b0", 1)]
    for rung in range(rungs):
        edges += [(f"{one}{rung}", f"{other}{rung + 1}", 1) for one in "ab" for other in "ab"]
    return Graph([*edges, (f"a{rungs}", "G", 50), (f"b{rungs}", "G", 50)], "S", "G")
