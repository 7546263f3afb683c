"""The traps and causes that the depth-first searches share.

Each trap shows one mistake, in one of the two orders that `disguises` gives. Every h is admissible.
Only the graphs named after a cycle have one, so that a missing cycle check is paid for once.
"""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from searchkit.diagnosis import mistakes
from searchkit.search import Verdict
from searchkit.search.paths import solvable
from searchkit.search.referees.ida_star import FORK as FORK
from searchlab import Graph, Terrain
from searchvault.graphs import disguise, random_graph
from searchvault.graphs.generators import renamed, sketch
from searchvault.search.probes import Cause, Probes

# More states than a probe has, unless it is a long corridor.
_FAR = 7

# One route is cut at a time, so the thresholds show what f is, whichever cut is kept.
CORRIDOR = sketch("SA3 AB5 BG7", S=4, A=6, B=5)
# The least cut is neither the first nor the last, by any likely order, nor beside the start.
THREE_CUTS = sketch("SA SB2 SC3 BG4", A=8, B=2, C=4)
DEEP_CUT = sketch("SA AB2 AC5 SD8 BG4", S=1)
TWO_ENDS = sketch("SA2 AX2 SY7", "XY")
NEAR_AND_FAR = sketch("SA AX SY", "XY")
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


def is_acyclic(graph: Graph | Terrain) -> bool:
    left = set(graph.states)
    while ends := {s for s in left if left.isdisjoint(dict(graph.successors(s)))}:
        left -= ends
    return not left


def both_ways(*graphs: Graph) -> list[Graph]:
    """Each graph, then with its children in the opposite order and its inner names reversed."""
    found = []
    for graph in graphs:
        inner = sorted(set(graph.states) - graph.goals - {graph.start})
        name = {state: state for state in graph.states} | dict(zip(inner, inner[::-1]))
        found += [graph, renamed(graph, name, backward=True)]
    return found


def on_a_tree(verdict: Verdict) -> bool:
    """If so, a visited set changes nothing within one iteration."""
    graph = verdict.case.problem
    entered = [child for state in graph.states for child, _cost in graph.successors(state)]
    return len({graph.start, *entered}) == 1 + len(entered)


def mixes_branches(verdict: Verdict) -> bool:
    return verdict.rule in ("went_back", "left_behind")


def goes_round(verdict: Verdict) -> bool:
    return verdict.rule in ("endless", "loop", "false_cutoff") and not is_acyclic(
        verdict.case.problem
    )


def stops_short(verdict: Verdict) -> bool:
    expanded, states = set(verdict.events), verdict.case.problem.states
    return verdict.rule == "returned_none" and _FAR < len(expanded) < len(states) - 1


def causes_under_a_bound(probes: Probes) -> Iterator[Cause]:
    def is_endless(verdict: Verdict) -> bool:
        return verdict.rule == "endless" and is_acyclic(verdict.case.problem)

    def loses_a_route(verdict: Verdict) -> bool:
        rules = ("next_threshold", "missed_goal", "gave_up", "skipped", "too_long", "false_failure")
        return verdict.rule in rules and not on_a_tree(verdict)

    # A search that never ends though there is a path, or is wrong on a tree, has some other cause.
    is_stuck = probes.where(lambda v: is_endless(v) and solvable(v.case.problem))
    broke_a_rule = probes.where(lambda v: v.objected and v.rule not in ("returned_none", "endless"))
    if not is_stuck and not any(map(on_a_tree, broke_a_rule)):
        yield probes.cause(mistakes.SHARED_VISITED_SET, loses_a_route)
        yield probes.cause(
            mistakes.NEVER_GIVES_UP, lambda v: is_endless(v) and not solvable(v.case.problem)
        )
        yield probes.cause(mistakes.NO_CYCLE_CHECK, goes_round)
        yield probes.cause(mistakes.CAPS_THE_DEPTH, stops_short)
