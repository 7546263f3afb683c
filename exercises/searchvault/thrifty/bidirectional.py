"""Traps and diagnosis for bidirectional search."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from searchkit.bestfirst.replay import Key, Rules
from searchkit.thrifty import mistakes
from searchkit.thrifty.bidirectional import BY_COST, Bidirectional, TwoSides
from searchkit.thrifty.judging import Referee, Verdict
from searchlab import Graph
from searchlab.graph import Edge
from searchvault.bestfirst import mistakes as order_mistakes
from searchvault.graphs import random_graph, traps
from searchvault.thrifty.diagnosing import Clinic, Suspicion, Verdicts, breaks, explained_by

# M is the first state that both sides reach, and the first that both expand.
DEAR_MEETING = Graph(
    [("S", "M", 5), ("M", "G", 5), ("S", "A", 3), ("A", "B", 3), ("B", "G", 3)], "S", "G"
)
# The cheap corridor is joined only after several dearer meetings.
LATE_MEETING = Graph(
    [
        *[("S", "G", 15), ("S", "M", 7), ("M", "G", 7), ("S", "A", 2), ("A", "B", 2)],
        *[("B", "C", 3), ("C", "D", 2), ("D", "E", 2), ("E", "G", 2)],
    ],
    "S",
    "G",
)
# The best meeting comes first, and a dearer one follows before it is proved.
EARLY_MEETING = Graph(
    [("S", "G", 9), ("S", "A", 1), ("A", "B", 9), ("B", "G", 1), ("A", "G", 12)], "S", "G"
)
# Each side first reaches a state by a dear edge, then by a cheap detour.
DETOURS = Graph(
    [
        *[("S", "B", 5), ("S", "A", 1), ("A", "B", 1), ("B", "C", 9), ("C", "D", 9)],
        *[("D", "G", 5), ("D", "E", 1), ("E", "G", 1), ("S", "F", 3), ("H", "G", 3)],
    ],
    "S",
    "G",
)
# Read the wrong way round, the edges out of G look like a short cut.
ONE_WAY = Graph(
    [("S", "A", 2), ("S", "C", 1), ("A", "B", 2), ("B", "G", 2), ("G", "C", 1), ("G", "S", 1)],
    "S",
    "G",
)
CYCLES_APART = Graph(
    [("S", "A", 1), ("A", "S", 1), ("A", "A", 2), ("G", "B", 1), ("B", "G", 1), ("B", "A", 1)],
    "S",
    "G",
)


def hourglass(steps: int, fan: int) -> Graph:
    """A corridor with a fan of dead ends near each end, which only the far side has to expand."""
    names = ["S", *"ABCDEFHIJKLM"[: steps - 1], "G"]
    edges: list[Edge] = [(source, target, 2) for source, target in pairwise(names)]
    edges += [(names[-2], f"x{leaf}", 1) for leaf in range(fan)]
    edges += [(f"y{leaf}", names[1], 1) for leaf in range(fan)]
    return Graph(edges, "S", "G")


_WRONG_ORDERS = (
    (order_mistakes.IGNORES_CHEAPER_ROUTE, BY_COST._replace(on_waiting="ignore")),
    (order_mistakes.PRIORITY_NOT_REORDERED, BY_COST._replace(on_waiting="update_late")),
    (order_mistakes.HOP_COUNT, BY_COST._replace(measure="steps")),
    (order_mistakes.LAST_STEP_ONLY, Rules(Key(step=1))),
)


def _suspect(verdicts: Verdicts) -> Iterator[Suspicion]:
    if shown := breaks(verdicts, "one_way", mistakes.BACKWARD_USES_SUCCESSORS):
        yield mistakes.BACKWARD_USES_SUCCESSORS, shown
    ordered = [verdict for name, verdict in verdicts.items() if name != "saving"]
    for mistake, rules in _WRONG_ORDERS:

        def referees(verdict: Verdict, rules: Rules = rules) -> list[Referee]:
            return [TwoSides(Bidirectional(verdict.case.problem), rules)]

        if shown := explained_by(ordered, referees):
            yield mistake, shown


_GRAPHS = {
    "dear_meeting": DEAR_MEETING,
    "late_meeting": LATE_MEETING,
    "early_meeting": EARLY_MEETING,
    "detours": DETOURS,
    "one_way": ONE_WAY,
    "cycles": CYCLES_APART,
    "no_path": traps.NO_PATH,
    "at_the_goal": traps.START_IS_GOAL,
    "ties": traps.TIES,
    **{f"drawn_{seed}": random_graph(Random(seed), 9, "none") for seed in range(4)},
}
CLINIC = Clinic(
    {name: Bidirectional(graph) for name, graph in _GRAPHS.items()}
    | {"saving": Bidirectional(hourglass(4, 3), allowed=6)},
    _suspect,
)
