"""The traps and causes of beam search. Every h here is 0 at the goal and nowhere else."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from grader.checking import Mistake
from searchkit.diagnosis import mistakes
from searchkit.search import Referee
from searchkit.search.mistakes import NO_DUPLICATE_CHECK
from searchkit.search.referees.beam import Beam, BeamReferee
from searchlab import Graph
from searchlab.problem import State
from searchvault.graphs import random_graph
from searchvault.graphs.generators import sketch
from searchvault.search.diagnosis import Diagnoser
from searchvault.search.probes import Cause, Probes, always

_graph = partial(sketch, S=9)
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


_WHOLE_LEVELS, _DEAD_END = Beam(WHOLE_LEVELS, 2), Beam(THIRD_BEST, 2)
_PLAIN = [Beam(RANKING, 2), Beam(RANKING, 1), Beam(ONE_POOL, 2), Beam(_BETTER_PARENT, 2)]
_PLAIN += [_WHOLE_LEVELS, _DEAD_END, Beam(THIRD_BEST, 3)]
_UNCUT = 1000


class _CutsPerParent(BeamReferee):
    def __init__(self, case: Beam) -> None:
        super().__init__(replace(case, k=_UNCUT))
        self._kept = case.k

    def children(self, state: State) -> list[tuple[State, float]]:
        return sorted(super().children(state), key=lambda step: self.problem.h(step[0]))[
            : self._kept
        ]


class _Ranked(BeamReferee):
    def __init__(self, key: Callable[[BeamReferee, State, State], float], case: Beam) -> None:
        super().__init__(case)
        self._key = key

    def key(self, parent: State, child: State) -> float:
        return self._key(self, parent, child)


def _of_width(width: Callable[[int], int]) -> Callable[[Beam], BeamReferee]:
    return lambda case: BeamReferee(replace(case, k=width(case.k)))


_WRONG_REFEREES: list[tuple[Mistake, Callable[[Beam], BeamReferee]]] = [
    (mistakes.NEVER_CUTS_BEAM, _of_width(lambda k: _UNCUT)),
    (mistakes.WRONG_BEAM_WIDTH, _of_width(lambda k: k + 1)),
    (mistakes.WRONG_BEAM_WIDTH, _of_width(lambda k: k - 1)),
    (mistakes.WRONG_BEAM_WIDTH, _of_width(lambda k: max(1, k - 1))),
    (mistakes.WRONG_BEAM_WIDTH, _of_width(lambda k: 1)),
    (mistakes.WRONG_BEAM_WIDTH, _of_width(lambda k: 2)),
    (mistakes.WRONG_BEAM_WIDTH, _of_width(lambda k: 3)),
    (mistakes.CUTS_PER_PARENT, _CutsPerParent),
    (mistakes.KEEPS_WORST_STATES, partial(_Ranked, lambda r, parent, child: -r.problem.h(child))),
    (mistakes.UNSORTED_BEAM, partial(_Ranked, lambda r, parent, child: len(r.coming))),
    (mistakes.BEAM_RANKS_BY_COST, partial(_Ranked, lambda r, _, s: r.g[s] + r.problem.h(s))),
    (mistakes.BEAM_RANKS_BY_COST, partial(_Ranked, lambda r, parent, child: r.g[child])),
    (mistakes.HEURISTIC_OF_PARENT, partial(_Ranked, lambda r, parent, child: r.problem.h(parent))),
    (mistakes.BEAM_RANKS_BY_STATE, partial(_Ranked, lambda r, parent, child: ord(child))),
]


def _causes(probes: Probes) -> Iterator[Cause]:
    def referees(make: Callable[[Beam], BeamReferee], case: Any) -> list[Referee]:
        """None if the search gave up on a beam that these rules would still expand."""
        run = probes.verdicts[case].run
        flaw = None if run.value is not None or run.failure else make(case).follow(run, None)
        return [] if flaw else [make(case)]

    for mistake, make in _WRONG_REFEREES:
        yield Cause(mistake, probes.explained_by(_PLAIN, partial(referees, make)))
    if any({"A", "B"} <= set(v.events) for v in probes.on(_DEAD_END)):
        dived = [v for v in probes.breaks(_WHOLE_LEVELS) if v.flaw and v.flaw.state == "C"]
        yield Cause(mistakes.NOT_LEVEL_BY_LEVEL, dived)
    if probes.passes(*_PLAIN):
        yield Cause(
            NO_DUPLICATE_CHECK,
            probes.loops(Beam(WAY_BACK, 1), Beam(CYCLE_WITHOUT_PATH, 2)),
            explains=always,
        )
        yield Cause(mistakes.DUPLICATES_FILL_BEAM, probes.breaks(Beam(SHARED_CHILD, 2)))
        yield Cause(mistakes.BEAM_STATE_MARKED_LATE, probes.breaks(Beam(NEIGHBOURS, 2)))


def _is_fair(graph: Graph) -> bool:
    return all((graph.h(state) == 0) == graph.is_goal(state) for state in graph.states)


diagnose = Diagnoser([partial(Beam, k=2)], [*_PLAIN, Beam(TIES, 2)], _causes, _is_fair)
