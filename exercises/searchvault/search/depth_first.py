"""The traps that the depth-first searches share.

Each trap shows one mistake, in one of the two orders that `disguises` gives. Every h is admissible.
Only the graphs named after a cycle have one, so that a missing cycle check is paid for once.
"""

from itertools import pairwise
from random import Random

from searchkit.graphs import sketch
from searchlab import Graph
from searchvault.graphs import disguise, random_graph

# One route is cut at a time, so the thresholds show what f is, whichever cut is kept.
CORRIDOR = sketch("SA3 AB5 BG7", S=4, A=6, B=5)
# The least cut is neither the first nor the last, by any likely order, nor beside the start.
THREE_CUTS = sketch("SA SB2 SC3 BG4", A=8, B=2, C=4)
DEEP_CUT = sketch("SA AB2 AC5 SD8 BG4", S=1)
TWO_ROUTES = sketch("SA2 AG2 SG7")
# The goal is generated while another route is still within the threshold, in any order.
EARLY_GOAL = sketch("SG9 SA2 AG2", S=3, A=2)
# C is reached by its dearer route first, whether or not children are sorted by cost or by f.
DIAMONDS = [sketch("SA SB2 AC4 BC CG3"), sketch("SA2 SB AC3 BC2 CG3")]
# All in one iteration. Whichever of A and B comes first, the other is first reached through it.
CROSSING_CYCLE = sketch("SA SB AB BA AC BD CG", S=3)
# C is first reached one step too deep.
DETOUR = sketch("SA AB BC SD4 DC4 CG")
# The same, but C is then expanded too: it fools a search that marks only what it expands.
LONG_DETOUR = sketch("SA AB BC SD4 DC4 CE EG")
SHORTCUT = sketch("SA AB SB5 BG")
# One iteration expands every state. Level by level, or by least g, h or f, the branches mix.
FORK = sketch("SA SB2 AC3 BD3", S=5)
# With a goal below each branch, a search that is not depth first still ends on a good path.
DEEP_FORK = sketch("SA AC2 CX4 SB2 BD2 DY3", "XY", S=7)
DEAD_END = sketch("SA SB BG")
LONG_DEAD_END = sketch("SA AC CD SB BG")
# Cheapest first is depth first here, so only a search by levels mixes the branches.
LOPSIDED = sketch("SA SB9 AC BD")
# A long branch and a short one: either may be the last to report.
UNEVEN = sketch("SA SB BC CD DG")
LONG_CYCLE = sketch("SA AB BC CA")
CYCLES = (sketch("SA AS"), LONG_CYCLE, sketch("SA AA"))
RING_WITH_EXIT = sketch("SA AB BS BC CG")
# A dead end on each side of every step: hardly any order, even a random one, misses them all.
_TEETH = [(f"m{n}", f"{side}{n + 1}", cost) for n in range(8) for cost, side in enumerate("amz", 1)]
COMB = Graph(_TEETH, "m0", "m8")
NO_STEP = sketch("AG")


def corridor(steps: int, start: int = 0) -> Graph:
    states = range(start, start + steps + 1)
    return Graph([(a, b, 1) for a, b in pairwise(states)], start, states[-1])


def random_acyclic(rng: Random, size: int = 9) -> Graph:
    """Dropping edges only raises true costs, so h stays admissible."""
    graph = random_graph(rng, size, "admissible", dearest=9)
    rank = {state: state for state in graph.states} | {"S": "", "G": "~"}
    forward = [(a, b, cost) for a, b, cost in graph.edges if rank[a] < rank[b]]
    return disguise(Graph(forward, "S", "G", graph.estimates), rng)
