"""Traps and diagnosis for recursive best-first search."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from searchkit.bestfirst.replay import Key
from searchkit.thrifty.judging import Referee, Verdict
from searchkit.thrifty.mistakes import KEEPS_WHOLE_FRONTIER
from searchkit.thrifty.rbfs import INHERITING, NOT_INHERITING, SEARCH, Rbfs, RbfsRules, Recursion
from searchkit.thrifty.routes import spider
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

# Below A, the only sibling is far worse than B, which waits one level up.
LIMIT_FROM_ABOVE = Graph(
    [("S", "A", 1), ("S", "B", 4), ("A", "C", 1), ("A", "D", 9), ("C", "G", 6), ("B", "G", 1)],
    "S",
    "G",
)
# A is entered again with the value 9. Its two branches then need not take turns as they first did.
SECOND_VISIT = Graph(
    [
        *[("S", "A", 1), ("S", "B", 8), ("A", "C", 1), ("A", "D", 2), ("C", "E", 2)],
        *[("D", "F", 2), ("E", "H", 2), ("F", "I", 2), ("H", "G", 3), ("I", "G", 4)],
    ],
    "S",
    "G",
)
# E is long forgotten when the dearer route reaches it, so it has to be expanded again.
FORGOTTEN_ROUTE = Graph(
    [
        *[("S", "A", 1), ("A", "C", 1), ("C", "E", 1), ("E", "G", 9)],
        *[("S", "B", 4), ("B", "D", 1), ("D", "E", 1)],
    ],
    "S",
    "G",
)

_WRONG_RULES = (
    (mistakes.NO_INHERITED_VALUE, NOT_INHERITING),
    *(
        (mistake, tuple(rules._replace(**change) for rules in INHERITING + NOT_INHERITING))
        for mistake, change in (
            (mistakes.LIMIT_NOT_PASSED_DOWN, {"limit": "sibling"}),
            (mistakes.NO_F_LIMIT, {"limit": "none"}),
            (mistakes.SHARED_VISITED_SET, {"skips": "expanded"}),
            (mistakes.SHARED_VISITED_SET, {"skips": "generated"}),
            (order_mistakes.IGNORES_HEURISTIC, {"key": Key(g=1)}),
            (order_mistakes.IGNORES_PATH_COST, {"key": Key(h=1)}),
        )
    ),
)
_TREES = {
    "change_of_mind": trees.CHANGE_OF_MIND,
    "spider": spider(2, 3),
    "guided": trees.GUIDED,
    "early_goal": traps.EARLY_GOAL,
    "limit": LIMIT_FROM_ABOVE,
    "second_visit": SECOND_VISIT,
    "drawn": trees.random_tree(Random(1), 11),
}


def _suspect(verdicts: Verdicts) -> Iterator[Suspicion]:
    if shown := breaks(verdicts, "change_of_mind", KEEPS_WHOLE_FRONTIER):
        yield KEEPS_WHOLE_FRONTIER, shown
    if shown := [v for v in loops(verdicts, "change_of_mind") if "D" not in v.run.expanded]:
        yield mistakes.NO_BACKED_UP_VALUE, shown
    if shown := [v for v in breaks(verdicts, "spider") if v.run.expanded.count("S") > 4]:
        yield mistakes.RESTARTS_FROM_ROOT, shown
    on_trees = [verdict for name, verdict in verdicts.items() if name in _TREES]
    for mistake, variants in _WRONG_RULES:

        def referees(verdict: Verdict, variants: tuple[RbfsRules, ...] = variants) -> list[Referee]:
            assert isinstance(verdict.case, Rbfs)
            return [Recursion(verdict.case, rules) for rules in variants]

        if shown := explained_by(on_trees, referees):
            yield mistake, shown
    if shown := stops_on_generation(verdicts):
        yield order_mistakes.GOAL_TEST_ON_GENERATION, shown
    if passes(verdicts, "guided", "limit"):
        for name, mistake in (
            ("plateau", mistakes.LOOPS_ON_TIES),
            ("dead_ends", mistakes.LOOPS_ON_DEAD_ENDS),
            ("cycle", mistakes.FOLLOWS_CYCLES),
        ):
            if shown := loops(verdicts, name):
                yield mistake, shown
    if passes(verdicts, *_TREES) and (shown := breaks(verdicts, "forgotten_route")):
        yield mistakes.KEEPS_TABLE_OF_STATES, shown


CLINIC = Clinic(
    {name: Rbfs(tree, inheriting=True) for name, tree in _TREES.items()}
    | {
        "plateau": Rbfs(trees.PLATEAU),
        "dead_ends": Rbfs(trees.DEAD_ENDS),
        "cycle": Rbfs(traps.CYCLE_WITHOUT_PATH),
        "at_the_goal": Rbfs(traps.START_IS_GOAL),
        "forgotten_route": Rbfs(FORGOTTEN_ROUTE, in_order=True),
    },
    _suspect,
    SEARCH,
)
