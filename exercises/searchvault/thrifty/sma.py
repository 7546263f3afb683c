"""Traps and diagnosis for SMA*."""

from __future__ import annotations

from collections.abc import Iterator

from searchkit.bestfirst.replay import Key
from searchkit.paths import Search
from searchkit.thrifty.judging import Referee, Verdict
from searchkit.thrifty.mistakes import EXCEEDS_MEMORY, PATH_LONGER_THAN_MEMORY
from searchkit.thrifty.routes import spider
from searchkit.thrifty.sma import Ledger, Sma
from searchlab import Graph
from searchvault.bestfirst import mistakes as order_mistakes
from searchvault.graphs import traps
from searchvault.thrifty import mistakes, trees
from searchvault.thrifty.diagnosing import (
    Clinic,
    Suspicion,
    Verdicts,
    breaks,
    explained_by,
    loops,
    passes,
    stops_on_generation,
)

# The more states a path has, the cheaper it is: 12 with two, 9 with three, 4 with five.
DEEPER_IS_CHEAPER = Graph(
    [
        *[("S", "G", 12), ("S", "A", 1), ("A", "G", 8)],
        *[("A", "B", 1), ("B", "C", 1), ("C", "G", 1)],
    ],
    "S",
    "G",
)
# With memory for four nodes, only the dearer route to B leaves room to reach G.
SHORT_BUT_DEAR = Graph(
    [("S", "A", 1), ("A", "B", 1), ("S", "B", 5), ("B", "C", 1), ("C", "G", 1)], "S", "G"
)
CORRIDOR = Graph([("S", "A", 1), ("A", "B", 1), ("B", "G", 1)], "S", "G")
# With memory for four nodes, B is dropped for A's children, which then turn out worse.
SECOND_THOUGHTS = Graph(
    [
        *[("S", "A", 1), ("S", "B", 5), ("A", "C", 1), ("A", "D", 2)],
        *[("C", "G", 9), ("D", "G", 9), ("B", "G", 1)],
    ],
    "S",
    "G",
)
# With memory for four nodes, the two branches push each other out in turn.
RIVALS = Graph(
    [("S", "A", 1), ("S", "B", 2), ("A", "C", 2), ("B", "D", 2), ("C", "G", 2), ("D", "G", 3)],
    "S",
    "G",
)


def cluttered(length: int) -> Sma:
    """Two rival legs that fit in memory together, provided that their dear twigs are dropped."""
    legs = spider(2, length)
    twigs = [(state, f"{state}x", 9 * length) for state in legs.states if state not in ("S", "G")]
    return Sma(Graph([*legs.edges, *twigs], "S", "G"), 2 * length + 6)


def second_visit(length: int) -> Sma:
    """Two rival legs lie below E. D's corridor fills the memory, so they are generated again."""
    legs, memory = spider(2, length), 3 * length + 1
    edges = [
        (source, target, 100 if target == "G" else cost) if source != "S" else ("F", target, cost)
        for source, target, cost in legs.edges
    ]
    corridor = [(f"D{n}", f"D{n + 1}", 1) for n in range(1, memory - 2)]
    edges += [("S", "E", 1), ("E", "F", 1), ("S", "D1", 20), *corridor]
    return Sma(Graph(edges, "S", "G"), memory, revisiting=True)


_AMPLE = {
    "guided": Sma(trees.GUIDED, 12),
    "early_goal": Sma(traps.EARLY_GOAL, 12),
    "roomy": Sma(RIVALS, 12),
}


def _wrong_order(verdicts: Verdicts) -> Iterator[Suspicion]:
    ample = [verdict for name, verdict in verdicts.items() if name in _AMPLE]
    for mistake, key in (
        (order_mistakes.IGNORES_HEURISTIC, Key(g=1)),
        (order_mistakes.IGNORES_PATH_COST, Key(h=1)),
    ):

        def referees(verdict: Verdict, key: Key = key) -> list[Referee]:
            assert isinstance(verdict.case, Sma)
            return [Ledger(verdict.case, key)]

        if shown := explained_by(ample, referees):
            yield mistake, shown
    if shown := stops_on_generation(verdicts):
        yield order_mistakes.GOAL_TEST_ON_GENERATION, shown


def _suspect(verdicts: Verdicts) -> Iterator[Suspicion]:
    if shown := breaks(verdicts, "spider", EXCEEDS_MEMORY):
        yield EXCEEDS_MEMORY, breaks(verdicts, "rivals", EXCEEDS_MEMORY) or shown
    yield from _wrong_order(verdicts)
    if not passes(verdicts, *_AMPLE):
        return
    if shown := breaks(verdicts, "long_legs"):
        yield mistakes.FORGETS_NEEDLESSLY, shown
    if passes(verdicts, "one_to_spare") and (shown := breaks(verdicts, "just_fits")):
        yield mistakes.GIVES_UP_ONE_LEVEL_EARLY, shown
    if shown := breaks(verdicts, "too_long", PATH_LONGER_THAN_MEMORY):
        yield PATH_LONGER_THAN_MEMORY, shown
    shown = loops(verdicts, "cluttered") + breaks(verdicts, "cluttered")
    # With no backed-up value, the dropped twigs look good again, which shows there as well.
    if shown and (not loops(verdicts, "rivals") or loops(verdicts, "one_bad_leaf")):
        yield mistakes.FORGETS_WRONG_LEAF, loops(verdicts, "one_bad_leaf") or shown
    if shown := loops(verdicts, "rivals"):
        yield mistakes.NO_BACKED_UP_VALUE, shown
    if shown := [v for v in breaks(verdicts, "second_thoughts") if "B" not in v.run.expanded]:
        yield mistakes.FORGETS_FOR_GOOD, shown
    for name, mistake in (
        ("dead_ends", mistakes.LOOPS_ON_DEAD_ENDS),
        ("too_long", mistakes.NO_DEPTH_LIMIT),
        ("plateau", mistakes.LOOPS_ON_TIES),
    ):
        if shown := loops(verdicts, name):
            yield mistake, shown
    hesitated = [v for v in breaks(verdicts, "second_visit") if _slipped_on_a_revisit(v)]
    if hesitated and passes(verdicts, "plateau"):
        yield mistakes.RESTARTS_FROM_OWN_F, hesitated


def _slipped_on_a_revisit(verdict: Verdict) -> bool:
    record, seen = verdict.run.expanded, verdict.seen
    unnamed = verdict.flaw and not verdict.flaw.mistake
    return bool(unnamed and verdict.slipped and record[seen] in record[:seen])


_ONE_BAD_LEAF = Graph([*CORRIDOR.edges, ("S", "C", 9)], "S", "G")
CLINIC = Clinic(
    _AMPLE
    | {
        "one_to_spare": Sma(CORRIDOR, 5),
        "just_fits": Sma(CORRIDOR, 4),
        "one_bad_leaf": Sma(_ONE_BAD_LEAF, 4),
        "rivals": Sma(RIVALS, 4),
        "too_long": Sma(CORRIDOR, 3),
        "spider": Sma(spider(3, 3), 5),
        "second_thoughts": Sma(SECOND_THOUGHTS, 4),
        "long_legs": Sma(spider(2, 8), 30),
        "cluttered": cluttered(8),
        "dead_ends": Sma(trees.DEAD_ENDS, 12),
        "plateau": Sma(trees.PLATEAU, 4),
        "second_visit": second_visit(3),
        "at_the_goal": Sma(traps.START_IS_GOAL, 1),
    },
    _suspect,
    Search("sma_star", arguments=(12,)),
)
