"""Small graphs for any search, each built so that one mistake shows under every tie-break.

Every h here is consistent, except in REOPENINGS, where it is only admissible.
"""

from random import Random

from searchkit.graphs import LETTERS, sketch
from searchlab import Graph

# At this scale, routes cost more than a careless infinity such as 999999, but less than 10**9.
HUGE = 2 * 10**6

EARLY_GOAL = sketch("SA2 SG9 AG4 AB5", S=5, A=4)
CHEAPER_ROUTE = sketch("SA2 SB8 AC CB2 BG3")
OVERTAKING = sketch("SA2 SG8 SB11 AC CB BG2")
DEARER_ROUTE = sketch("SA2 SB3 AB4 AC9 BG2")
MANY_CHEAP_STEPS = sketch("SA AB2 BC CG2 SG8")
SMALL_STEPS_ADD_UP = sketch("SA2 AB2 BC2 CG2 SG5")
TWO_GOALS = sketch("SA2 SX9 AB BY2 AX6", "XY")
WORK_LEFT_OVER = sketch("SA AG2 AB3 BC")
CYCLE_WITHOUT_PATH = sketch("SA2 AB BA BC2 CS GA")
# Whichever of A and B comes first meets the other again while it still waits.
LATER_PARENT = sketch("SA SB AB BA AC BC CG")
SHORT_AND_LONG = sketch("SA7 AG7 SB BC CD DE EG")
# The best-looking child leads only to a state that looks worse than the one passed over.
FALSE_LEAD = sketch("SA2 SB3 AC3 CG5 BG4 CB2", S=4, A=2, B=3, C=5)
DEAD_END = sketch("SA2 SB3 AC BG4", S=4, A=2, B=3, C=1)
DEAR_BUT_CLOSE = sketch("SA8 SB2 AG2 BG4 BA7", S=5, A=2, B=4)
ALL = [value for value in globals().values() if isinstance(value, Graph)]
# In the second, what lies beyond C was closed too, and a rival route is nearly as good.
REOPENINGS = [sketch("SA2 SC6 AB BC CG5", A=6), sketch("SA2 SC6 AB BC CD2 DG7 SG14", A=10)]


def tipping(w: float, margin: int, h: int) -> Graph:
    """The goal's key is `margin` above A's, which is nearly all h. Any other weight tips it."""
    return sketch(f"SB2 BA3 AG{h} BG{round(w * h) + 3 + margin}", A=h)


def town(seed: int, size: int, roads: int, two_way: bool) -> Graph:
    """Places on a grid. No road is shorter than the grid's distance, so that h is consistent."""
    rng = Random(seed)
    names = ["S", *LETTERS[: size - 2], "G"]
    places = sorted(divmod(cell, size) for cell in rng.sample(range(size * size), size))

    def distance(one: int, other: int) -> int:
        return sum(abs(a - b) for a, b in zip(places[one], places[other]))

    near = [(a, b) for a in range(size) for b in range(a + 2, size) if b - a <= size // 2]
    pairs = [(a, a + 1) for a in range(size - 1)] + rng.sample(near, roads - size + 1)
    edges = [(names[a], names[b], distance(a, b) + rng.randint(0, size)) for a, b in pairs]
    rng.shuffle(edges)
    estimates = {name: distance(index, size - 1) for index, name in enumerate(names[:-1])}
    return Graph(edges, "S", "G", estimates, two_way)
