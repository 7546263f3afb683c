"""Traps and diagnosis for beam search. Every h here is 0 at the goal and nowhere else."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random

from searchkit.bestfirst.replay import Key
from searchkit.paths import Search
from searchkit.paths.mistakes import NO_DUPLICATE_CHECK
from searchkit.thrifty.beam import Beam, BeamRules, Levels
from searchkit.thrifty.judging import Referee, Verdict, follow
from searchlab import Graph
from searchvault.bestfirst.mistakes import HEURISTIC_OF_PARENT
from searchvault.graphs import random_graph
from searchvault.thrifty import mistakes
from searchvault.thrifty.diagnosing import (
    Clinic,
    Suspicion,
    Verdicts,
    breaks,
    explained_by,
    loops,
    passes,
)


def _graph(steps: str, **estimates: int) -> Graph:
    """Steps such as "SA SB9": a source, a target, and a cost if it is not 1."""
    edges = [(step[0], step[1], int(step[2:] or 1)) for step in steps.split()]
    return Graph(edges, "S", "G", {"S": 9, **estimates})


# With k = 2. A dear step leads to the best state, and the worst comes first.
RANKING = _graph("SC SA9 SB2 SD AE BF EH FH HG", A=2, B=3, C=5, D=4, E=2, F=3, H=1)
# With k = 2, both places go to children of the worse parent.
ONE_POOL = _graph("SA SB AC AD BE BF EH FI HG", A=3, B=4, C=7, D=8, E=5, F=6, H=1, I=2)
# With k = 2, the better parent's children come last, both by name and by h.
_BETTER_PARENT = _graph("SA SB AC AD BE BF CG EG", A=4, B=3, C=1, D=2, E=5, F=6)
# With k = 2, A's child looks better than B, which must be expanded first all the same.
WHOLE_LEVELS = _graph("SA SB AC BD CE DF EG", A=4, B=5, C=2, D=3, E=1, F=6)
# Only the third best child leads on, so k = 2 finds nothing and k = 3 finds the path.
THIRD_BEST = _graph("SA SB SC CD DG", A=1, B=2, C=3, D=1)
# With k = 2, D only has a place if C takes one and not two.
SHARED_CHILD = _graph("SA SB AC BC BD DE EG", A=3, B=4, C=1, D=2, E=1)
# With k = 2, D only has a place if neither A nor B takes a second one.
NEIGHBOURS = _graph("SA SB AB BA AC BD CE CF DG", A=1, B=2, C=3, D=4, E=1, F=1)
TIES = _graph("SA SB SC AD BD CD DG", A=2, B=2, C=2, D=1)
# With k = 1, the way back looks better than the way on.
WAY_BACK = _graph("SA AB BA BC CD DG", A=1, B=2, C=3, D=1)
CYCLE_WITHOUT_PATH = _graph("SA AB BS BB GS", A=1, B=2)


def estimated(rng: Random, size: int, two_way: bool) -> Graph:
    """A random graph whose estimates are arbitrary, with many ties."""
    graph = random_graph(rng, size, "none", two_way, extra_edges=3 * size)
    graph.estimates = {state: rng.randint(1, 6) for state in graph.states if state != graph.goal}
    return graph


_WRONG_RULES = (
    (mistakes.NEVER_CUTS_BEAM, BeamRules(width=lambda _k: float("inf"))),
    (mistakes.WRONG_BEAM_WIDTH, BeamRules(width=lambda k: k + 1)),
    (mistakes.WRONG_BEAM_WIDTH, BeamRules(width=lambda k: k - 1)),
    (mistakes.WRONG_BEAM_WIDTH, BeamRules(width=lambda k: max(1, k - 1))),
    *((mistakes.WRONG_BEAM_WIDTH, BeamRules(width=lambda _k, n=n: n)) for n in (1, 2, 3)),  # type: ignore[misc]
    (mistakes.CUTS_PER_PARENT, BeamRules(per_parent=True)),
    (mistakes.KEEPS_WORST_STATES, BeamRules(key=Key(h=-1))),
    (mistakes.UNSORTED_BEAM, BeamRules(key=Key(turn=1))),
    (mistakes.BEAM_RANKS_BY_COST, BeamRules(key=Key(g=1, h=1))),
    (mistakes.BEAM_RANKS_BY_COST, BeamRules(key=Key(g=1))),
    (HEURISTIC_OF_PARENT, BeamRules(key=Key(parent_h=1))),
)
_PLAIN = {
    "ranking": Beam(RANKING, 2),
    "narrow": Beam(RANKING, 1),
    "one_pool": Beam(ONE_POOL, 2),
    "better_parent": Beam(_BETTER_PARENT, 2),
    "whole_levels": Beam(WHOLE_LEVELS, 2),
    "dead_end": Beam(THIRD_BEST, 2),
    "wide": Beam(THIRD_BEST, 3),
}


class _LevelsByName(Levels):
    def _open_level(self) -> None:
        self.coming = {state: rank for rank, state in enumerate(sorted(self.coming))}
        super()._open_level()


def _referees(levels: type[Levels], rules: BeamRules, verdict: Verdict) -> list[Referee]:
    """No referee if the search gave up on a beam that these rules would still expand."""
    assert isinstance(verdict.case, Beam)
    follow(whole := levels(verdict.case, rules), verdict.run.expanded)
    gave_up = verdict.run.value is None and not verdict.run.failure
    return [] if gave_up and whole.places else [levels(verdict.case, rules)]


def _suspect(verdicts: Verdicts) -> Iterator[Suspicion]:
    plain = [verdict for name, verdict in verdicts.items() if name in _PLAIN]
    theories = [(mistake, Levels, rules) for mistake, rules in _WRONG_RULES]
    theories.append((mistakes.BEAM_RANKS_BY_STATE, _LevelsByName, BeamRules()))
    for mistake, levels, rules in theories:
        if shown := explained_by(plain, partial(_referees, levels, rules)):
            yield mistake, shown
    dived = [v for v in breaks(verdicts, "whole_levels") if "C" in v.run.expanded[v.seen :][:1]]
    if dived and {"A", "B"} <= set(verdicts["dead_end"].run.expanded):
        yield mistakes.NOT_LEVEL_BY_LEVEL, dived
    if passes(verdicts, *_PLAIN):
        if shown := loops(verdicts, "way_back") + loops(verdicts, "cycle"):
            yield NO_DUPLICATE_CHECK, shown
        if shown := breaks(verdicts, "shared_child"):
            yield mistakes.DUPLICATES_FILL_BEAM, shown
        if shown := breaks(verdicts, "neighbours"):
            yield mistakes.BEAM_STATE_MARKED_LATE, shown


def _is_fair(graph: Graph) -> bool:
    return all((graph.h(state) == 0) == graph.is_goal(state) for state in graph.states)


CLINIC = Clinic(
    _PLAIN
    | {
        "shared_child": Beam(SHARED_CHILD, 2),
        "way_back": Beam(WAY_BACK, 1),
        "cycle": Beam(CYCLE_WITHOUT_PATH, 2),
        "ties": Beam(TIES, 2),
        "neighbours": Beam(NEIGHBOURS, 2),
        "at_the_goal": Beam(Graph([("S", "A", 1)], "S", "S", {"A": 1}), 2),
    },
    _suspect,
    Search("beam_search", arguments=(2,)),
    _is_fair,
)
