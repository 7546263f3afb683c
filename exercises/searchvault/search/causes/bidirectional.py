"""The traps and causes of bidirectional search."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

from searchkit.diagnosis import mistakes
from searchkit.search import Referee
from searchkit.search.mistakes import BACKWARD_USES_SUCCESSORS
from searchkit.search.referees.bidirectional import Bidirectional, BidirectionalReferee
from searchlab import Graph
from searchlab.graph import Edge
from searchvault.graphs import random_graph
from searchvault.graphs.generators import sketch
from searchvault.search.diagnosis import Diagnoser
from searchvault.search.probes import Cause, Probes
from searchvault.search.wrong_frontier import Key, WrongFrontier, WrongRules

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


def hourglass(steps: int, fan: int) -> Graph:
    """A corridor with a fan of dead ends near each end, which only the far side has to expand."""
    names = ["S", *"ABCDEFHIJKLM"[: steps - 1], "G"]
    edges: list[Edge] = [(source, target, 2) for source, target in pairwise(names)]
    edges += [(names[-2], f"x{leaf}", 1) for leaf in range(fan)]
    edges += [(f"y{leaf}", names[1], 1) for leaf in range(fan)]
    return Graph(edges, "S", "G")


_BUILT = [DEAR_MEETING, LATE_MEETING, EARLY_MEETING, DETOURS, ONE_WAY, CYCLES_APART]
_DRAWN = [random_graph(Random(seed), 9, "none") for seed in range(4)]
_ORDERED = [*map(Bidirectional, _BUILT + _DRAWN)]


def _under(rules: WrongRules, case: Any) -> list[Referee]:
    return [BidirectionalReferee(case, partial(WrongFrontier, rules=rules))]


def _causes(probes: Probes) -> Iterator[Cause]:
    backward = probes.breaks(Bidirectional(ONE_WAY), BACKWARD_USES_SUCCESSORS)
    yield Cause(BACKWARD_USES_SUCCESSORS, backward)
    for mistake, rules in (
        (mistakes.IGNORES_CHEAPER_ROUTE, WrongRules(on_waiting="ignore")),
        (mistakes.PRIORITY_NOT_REORDERED, WrongRules(on_waiting="update_late")),
        (mistakes.HOP_COUNT, WrongRules(counts_steps=True)),
        (mistakes.LAST_STEP_ONLY, WrongRules(key=Key(step=1))),
    ):
        yield Cause(mistake, probes.explained_by(_ORDERED, partial(_under, rules)))


diagnose = Diagnoser([Bidirectional], [*_ORDERED, Bidirectional(hourglass(4, 3), 6)], _causes)
