"""The probes and causes that RBFS and SMA* share. Every h here is admissible."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.probes import Cause, Probes
from searchkit.graphs import sketch
from searchkit.search import Referee
from searchlab import Graph

# The search must leave A's branch for B's, then come back to it.
CHANGE_OF_MIND = sketch("SA2 SB5 AC CE ED4 DG BG6")
# By g alone, B comes first. By h alone, C does. By f, neither is expanded.
GUIDED = sketch("SA4 SB2 SC9 AD DG2 BG9 CG2", A=3, B=8, C=1, D=2)
# Every state has the same f, on two branches that cannot be held together.
PLATEAU = sketch("SA2 SB2 AC BD CE DF EG FG", S=5, A=3, B=3, C=2, D=2, E=1, F=1)
DEAD_ENDS = sketch("SA2 SB3 AC BD2 BE")


def wrong_values(
    probes: Probes, cases: list[Any], referees: Callable[[Any], Iterable[Referee]]
) -> Iterator[Cause]:
    """Leaving a term out of f is the right search on a graph where that term is 0."""

    def without(cost: int, h: int, case: Any) -> Iterable[Referee]:
        graph = case.problem
        edges = [(source, target, cost * each) for source, target, each in graph.edges]
        estimates = graph.estimates if h else None
        return referees(replace(case, problem=Graph(edges, graph.start, graph.goals, estimates)))

    # Many keys tie on the small graphs once a term is left out, so the tree has to agree.
    if (record := probes.on_tree) and record.is_sound:
        tree = record.tree
        if record.takes_least(tree.f(0)):
            yield Cause(
                mistakes.IGNORES_HEURISTIC, probes.explained_by(cases, partial(without, 1, 0))
            )
        if record.takes_least(lambda state: max(map(tree.graph.h, tree.route[state]))):
            yield Cause(
                mistakes.IGNORES_PATH_COST, probes.explained_by(cases, partial(without, 0, 1))
            )
    # It takes the start's direct edge without another look.
    early = probes.breaks(replace(cases[0], problem=traps.EARLY_GOAL))
    shown = [v for v in early if v.path and len(set(v.events)) == 1]
    if probes.passes(*(replace(cases[0], problem=graph) for graph in (GUIDED, DEAD_ENDS))):
        yield Cause(mistakes.GOAL_TEST_ON_GENERATION, shown)
