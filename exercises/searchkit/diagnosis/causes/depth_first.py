"""The probes and causes that the depth-first searches share.

Each graph shows one mistake, in one of the two orders that `both_ways` gives. Every h is
admissible. Only the graphs named after a cycle have one.
"""

from collections.abc import Iterator
from itertools import pairwise

from searchkit.diagnosis import mistakes
from searchkit.diagnosis.probes import Cause, Probes
from searchkit.graphs import renamed, sketch
from searchkit.search import Verdict
from searchkit.search.paths import solvable
from searchkit.search.referees.ida_star import FORK as FORK
from searchlab import Graph, Terrain

# More states than a probe has, unless it is a long corridor.
_FAR = 7

# One route is cut at a time, so the thresholds show what f is, whichever cut is kept.
CORRIDOR = sketch("SA2 AB6 BC5 CG7", S=5, A=7, B=4, C=3)
# The least cut is neither the first nor the last, by any likely order.
MANY_CUTS = sketch("SA SB2 SC3 SD4 CG3", A=9, B=6, C=2, D=5)
DEEP_CUT = sketch("SA2 AB AE4 BC2 BD6 SF9 CG3", S=2)
TWO_ENDS = sketch("SB BA2 AX2 BY7", "XY")
NEAR_AND_FAR = sketch("SB BA AX BY", "XY")
# C is reached by its dearer route first, whether or not children are sorted by cost or by f.
DIAMONDS = [sketch("SA SB3 AC5 BC CD DG2"), sketch("SA3 SB AC3 BC2 CD DG2")]
# All in one iteration. Whichever of A and B comes first, the other is first reached through it.
CROSSING_CYCLE = sketch("SA SB AB BA AC BD CE EG", S=4)
# C is first reached one step too deep.
DETOUR = sketch("SH HA AB BC HD5 DC3 CG")
# The same, but C is then expanded too: it fools a search that marks only what it expands.
LONG_DETOUR = sketch("SH HA AB BC HD5 DC3 CE EG")
SHORTCUT = sketch("SA AC CB SB6 BG")
# With a goal below each branch, a search that is not depth first still ends on a good path.
DEEP_FORK = sketch("SA2 AC CE EX4 SB3 BD2 DY3", "XY", S=8)
DEAD_END = sketch("SA SB BC CG")
LONG_DEAD_END = sketch("SA AC CD AE SB BG")
# Cheapest first is depth first here, so only a search by levels mixes the branches.
LOPSIDED = sketch("SA SB9 AC AE BD")
# A long branch and a short one: either may be the last to report.
UNEVEN = sketch("SA SB BC CD CE DG")
CYCLES = (sketch("SA AB BA"), sketch("SA AB BC CD DA"), sketch("SA AB BB"))
RING_WITH_EXIT = sketch("SA AB BC CA CD DG")
# Dead ends on both sides of each step: hardly any order, even a random one, misses them all.
THORNS = sketch("SH SA2 SI3 SJ4 AK AB2 AL3 AM4 BN BC2 BO3 BP4 CQ CD2 CR3 CT4 DU DE2 DV3 DW4 EG")


def long_road(steps: int) -> Graph:
    return Graph([(n, n + 1, 1) for n in range(1, steps + 1)], 1, steps + 1)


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


def backtracks(verdict: Verdict) -> bool:
    """Whether, on a tree, it ever went on to a new state that is no child of the last new one."""
    states, graph = list(dict.fromkeys(verdict.events)), verdict.case.problem
    is_known = on_a_tree(verdict) and set(states) <= set(graph.states)
    return is_known and any(b not in dict(graph.successors(a)) for a, b in pairwise(states))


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
