"""Diagnose BFS, UCS, greedy, A* and weighted A*, where each mistake is a changed rule."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from grader.checking import translator
from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.fitting import (
    UPDATES,
    Change,
    as_verdict,
    changed,
    changes_order,
    explain,
    fewest_changes,
    keeps_order,
    keyed,
)
from searchkit.diagnosis.other_algorithms import TREE_WEIGHT
from searchkit.diagnosis.probes import Cause, Probes
from searchkit.diagnosis.wrong_frontier import Key
from searchkit.graphs import rescaled, sketch
from searchkit.search import Flaw, Verdict
from searchkit.search.mistakes import NO_DUPLICATE_CHECK, START_NOT_TESTED
from searchkit.search.referees.best_first import BestFirst, WeightedAStar
from searchlab import Graph

_ = translator(__file__)
CaseMaker = Callable[[Graph], BestFirst]
# Outweighs any h in a probe, so that age decides first and h second.
_AGE_FIRST = 1e4


def _stacks(**fields: Any) -> list[Change]:
    """Children are pushed as they are listed, or the other way round."""
    keys = (Key(turn=-1, place=place) for place in (-1 / 64, 1 / 64))
    return [changed(mistakes.WRONG_END_OF_QUEUE, key=key, **fields) for key in keys]


def _rounded(rounding: Callable[[float], float]) -> Change:
    return keyed(mistakes.ROUNDS_PRIORITY, lambda w: Key(g=1, h=w, rounding=rounding))


_ANY = [
    *_stacks(),
    # The latest route to a state then comes out first, which is no second mistake.
    *_stacks(on_waiting="replace", on_closed="ignore"),
    Change(mistakes.WRONG_END_OF_QUEUE, lambda rules: replace(rules, key=Key(-rules.g, -rules.h))),
    changed(mistakes.ORDERS_BY_STATE, key=Key(rank=1)),
]
BY_DEPTH = [
    *_ANY,
    # Marking states when they are generated is right here, so it is no second mistake.
    *_stacks(on_waiting="ignore", on_closed="ignore", may_stop_on_generation=False),
    *_stacks(on_waiting="ignore", on_closed="ignore", stops="on_generation"),
    changed(mistakes.ORDERS_BY_COST, counts_steps=False),
]
BY_G = [
    changed(mistakes.HOP_COUNT, counts_steps=True),
    changed(mistakes.UNORDERED_FRONTIER, key=Key(turn=1)),
    changed(mistakes.UNORDERED_FRONTIER, key=Key(turn=1), on_waiting="in_place"),
    keyed(mistakes.LAST_STEP_ONLY, lambda w: Key(step=1, h=w)),
    *_ANY,
]
BY_H = [
    changed(mistakes.GREEDY_WITH_PATH_COST, key=Key(g=1, h=1)),
    changed(mistakes.GREEDY_WITH_PATH_COST, key=Key(step=1, h=1)),
    changed(mistakes.IGNORES_HEURISTIC, key=Key(g=1)),
    changed(mistakes.HEURISTIC_OF_PARENT, key=Key(parent_h=1)),
    changed(mistakes.ACCUMULATES_HEURISTIC, key=Key(parent_key=1, h=1)),
    changed(mistakes.FOLLOWS_BEST_CHILD, key=Key(h=1, turn=-_AGE_FIRST)),
    changed(mistakes.FOLLOWS_BEST_CHILD, key=Key(h=1, turn=-_AGE_FIRST), on_waiting="replace"),
    changed(mistakes.FOLLOWS_BEST_CHILD, forgets_frontier=True),
    changed(mistakes.UNORDERED_FRONTIER, key=Key(turn=1)),
    *_ANY,
]
BY_F = [
    changed(mistakes.IGNORES_HEURISTIC, key=Key(g=1)),
    changed(mistakes.IGNORES_PATH_COST, key=Key(h=1)),
    keyed(mistakes.IGNORES_PATH_COST, lambda w: Key(h=w)),
    keyed(mistakes.HEURISTIC_OF_PARENT, lambda w: Key(g=1, parent_h=w)),
    changed(mistakes.ACCUMULATES_HEURISTIC, step=lambda cost, h: cost + h),
    keyed(mistakes.ACCUMULATES_HEURISTIC, lambda w: Key(parent_key=1, step=1, h=w)),
    *BY_G,
    changed(mistakes.ROUNDS_COSTS, step=lambda cost, h: int(cost)),
    changed(mistakes.ROUNDS_COSTS, step=lambda cost, h: round(cost)),
    _rounded(math.floor),
    *(_rounded(partial(round, ndigits=digits)) for digits in (0, 1, 2)),
]
BY_WEIGHTED_F = [
    keyed(mistakes.WEIGHTS_WRONG_TERM, lambda w: Key(g=w, h=1)),
    keyed(mistakes.WEIGHTS_WRONG_TERM, lambda w: Key(g=1 - w, h=w)),
    changed(mistakes.IGNORES_WEIGHT, key=Key(g=1, h=1)),
    keyed(mistakes.IGNORES_WEIGHT, lambda w: Key(g=w, h=w)),
    keyed(mistakes.ZERO_WEIGHT, lambda w: Key(g=1, h=w) if w else Key(h=1)),
    keyed(mistakes.ZERO_WEIGHT, lambda w: Key(g=1, h=w or 1)),
    keyed(mistakes.ROUNDS_WEIGHT, lambda w: Key(g=1, h=int(w))),
    keyed(mistakes.ROUNDS_WEIGHT, lambda w: Key(g=1, h=round(w))),
    keyed(mistakes.SCALED_HEURISTIC, lambda w: Key(g=1, h=1 + w)),
    keyed(mistakes.SCALED_HEURISTIC, lambda w: Key(g=1, h=w * w)),
    *BY_F,
]


def balanced(w: float) -> list[Graph]:
    """Graphs on which any weight of h but `w` shows, and so does a rounded key."""
    built = [traps.tipping(w, margin, h) for h in (4, 300) for margin in (-1, 1)]
    return built + [rescaled(graph, 1 / 1024) for graph in built[2:]]


def graphs(w: float | None = None) -> list[Graph]:
    """`w` is the weight of h in a key that adds g and h."""
    towns = [traps.town(seed, 7, 13, two_way=seed % 2 == 1) for seed in range(4)]
    # Under small costs, a count of steps outweighs h.
    weighed = [] if w is None else [*balanced(w), *(rescaled(each, 1 / 16) for each in towns[:2])]
    return [*traps.ALL, *towns, *weighed]


def causes(make_case: CaseMaker, orders: Sequence[Change], probes: Probes) -> Iterator[Cause]:
    case = make_case(traps.EARLY_GOAL)
    by_cost = not case.counts_steps and case.factor < math.inf
    disordered = probes.where(lambda v: v.objected)
    if by_cost and not disordered:
        yield _repeats_equal_routes(make_case, probes)
    runs = [v for v in probes.verdicts.values() if v.objected or v.path or not v.flaw]
    changes = fewest_changes(runs, orders) if disordered else []
    weighted = replace(case, w=TREE_WEIGHT) if isinstance(case, WeightedAStar) else case
    record, is_scaled = probes.on_tree, changes and changes[0].mistake is mistakes.SCALED_HEURISTIC
    if is_scaled and record and record.is_sound and not keeps_order(changes[0], weighted, record):
        # The small graphs leave the factor loose, so the tree has to narrow it.
        changes = fewest_changes([*runs, as_verdict(weighted, record)], orders)
    if not all(keeps_order(c, weighted, record) for c in changes if changes_order(c)):
        changes = []
    changes = [change for change in changes if _is_borne_out(change, runs)]
    # Only A* has to reopen. Where any path will do, either route to a waiting state may be kept.
    named = [c for c in changes if case.adds_g_and_h or c.mistake is not mistakes.NO_REOPENING]
    named = [c for c in named if case.factor < math.inf or c not in UPDATES]
    for change in named:
        needs_it = partial(_needs, change, changes)
        shown = [v for v in disordered if needs_it(v)]
        yield Cause(change.mistake, shown, needs_it, needs_it, is_last=change is named[-1])
    # Some faults, such as a damaged heap, show only once many states are waiting.
    for seed in range(30 * by_cost):
        if probes.where():
            break
        crowded = traps.town(seed, 24, 90, two_way=True)
        probes.on(make_case(Graph(crowded.edges, "S", "G", two_way=True)))


def _is_borne_out(change: Change, runs: Sequence[Verdict]) -> bool:
    if change.mistake is mistakes.CONTINUES_PAST_GOAL:
        # A search that never gives a route has not found the goal, however far it goes.
        return any(each.path and each.path[1:] for each in runs)
    if change.mistake is mistakes.ROUNDS_PRIORITY:
        # It shows on the smallest graphs, before any state is reached twice.
        return any(each.objected and len(each.case.problem.states) <= 4 for each in runs)
    return True


def many_ties() -> Graph:
    """Across a grid, so many routes cost the same that a search which follows each never ends."""
    cells = [(row, column) for row in range(7) for column in range(7)]
    steps = [(a, b) for a in cells for b in cells if b in ((a[0] + 1, a[1]), (a[0], a[1] + 1))]
    return Graph([(a, b, 1) for a, b in steps], cells[0], cells[-1])


def _needs(change: Change, changes: Sequence[Change], verdict: Verdict) -> bool:
    if verdict.mistake is START_NOT_TESTED:
        return change.mistake is mistakes.GOAL_TEST_ON_GENERATION
    rest = [other for other in changes if other is not change]
    return verdict.objected and not (rest and explain(rest, verdict))


def _repeats_equal_routes(make_case: CaseMaker, probes: Probes) -> Cause:
    """The direct route to B is found first, so a right search has no outdated entry for it."""
    runs = probes.on(*(make_case(sketch(f"SA3 SB4 AB{cost} BC2 CG3 CD7")) for cost in (1, 2)))
    times, shown = [v.events.count("B") for v in runs if not v.flaw], []
    if len(times) == 2 and times[0] > times[1]:
        said = _("Both routes to B cost 4, and your search expanded B for each of them.")
        test = "assert problem.expanded.count('B') <= problem.expanded.count('S'), problem.expanded"
        test *= times[0] > runs[0].events.count("S")
        shown.append(replace(runs[0], flaw=Flaw(said, said, test=test), objected=True))
    return Cause(mistakes.REPEATS_EQUAL_ROUTES, shown, explains=_repeats, is_last=False)


def _repeats(verdict: Verdict) -> bool:
    return verdict.mistake is NO_DUPLICATE_CHECK


def diagnoser(make_case: CaseMaker, orders: Sequence[Change], w: float | None = None) -> Diagnoser:
    """`orders` are the wrong keys to look for."""
    probes = [make_case(graph) for graph in (*graphs(w), *traps.REOPENINGS)]
    return Diagnoser(
        [make_case], probes, partial(causes, make_case, orders), [make_case(many_ties())]
    )


def weighted_diagnoser() -> Diagnoser:
    """One weight meets every probe, and the others only some where h counts."""
    make_case = partial(WeightedAStar, w=2)
    probes = [make_case(graph) for graph in graphs(2)]
    probes += [
        WeightedAStar(graph, w)
        for w in (1, 0, 1.5, 0.5)
        for graph in (traps.DEAR_BUT_CLOSE, *balanced(w)[:4])
    ]
    looked_for = partial(causes, make_case, BY_WEIGHTED_F)
    return Diagnoser([make_case], probes, looked_for, [make_case(many_ties())])
