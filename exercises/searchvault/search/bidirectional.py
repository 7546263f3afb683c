"""The traps of bidirectional search."""

from itertools import pairwise

from searchkit.graphs import sketch
from searchlab import Graph
from searchlab.graph import Edge

# M is the first state that both sides reach, and the first that both expand.
DEAR_MEETING = sketch("SM5 MG5 SA3 AB3 BG3")
# The cheap corridor is joined only after several dearer meetings.
LATE_MEETING = sketch("SG15 SM7 MG7 SA2 AB2 BC3 CD2 DE2 EG2")
# The best meeting comes first, and a dearer one follows before it is proved.
EARLY_MEETING = sketch("SG9 SA AB9 BG AG12")
# Each side first reaches a state by a dear edge, then by a cheap detour.
DETOURS = sketch("SB5 SA AB BC9 CD9 DG5 DE EG SF3 HG3")
# Read the wrong way round, the edges out of G look like a short cut.
ONE_WAY = sketch("SA2 SC AB2 BG2 GC GS")
CYCLES_APART = sketch("SA AS AA2 GB BG BA")


def _and_mirrored(graph: Graph) -> list[Graph]:
    """The graph, and one that sets the same trap for the other side."""
    edges = [(target, source, cost) for source, target, cost in graph.edges]
    return [graph, Graph(edges, graph.goal, graph.start)]


# By one side's costs alone, the dearer meeting looks the better, whichever of them comes first.
LOPSIDED_MEETINGS = [
    *_and_mirrored(sketch("SB SA SC5 CG AG6")),
    *_and_mirrored(sketch("SG6 SB9 BG2 SA5")),
    *_and_mirrored(sketch("SG12 SA2 AG8 SX SY SZ")),
    *_and_mirrored(sketch("SG6 SA AB BG9 CG")),
]
# The goal's many parents leave the work to the forward side. It reaches B again by a dearer route.
ONE_SIDED_DETOURS = _and_mirrored(sketch("SA SB2 AB5 BC CG9 XG20 YG20 ZG20"))


def hourglass(steps: int, fan: int) -> Graph:
    """A corridor with a fan of dead ends near each end, which only the far side has to expand."""
    names = ["S", *"ABCDEFHIJKLM"[: steps - 1], "G"]
    edges: list[Edge] = [(source, target, 2) for source, target in pairwise(names)]
    edges += [(names[-2], f"x{leaf}", 1) for leaf in range(fan)]
    edges += [(f"y{leaf}", names[1], 1) for leaf in range(fan)]
    return Graph(edges, "S", "G")
