"""The probes and causes of beam search. Every h here is 0 at the goal and nowhere else."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from grader.checking import Mistake
from searchkit.diagnosis import mistakes
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.probes import Cause, Probes, always
from searchkit.graphs import sketch
from searchkit.search import Referee
from searchkit.search.mistakes import NO_DUPLICATE_CHECK
from searchkit.search.referees.beam import Beam, BeamReferee
from searchlab import Graph
from searchlab.problem import State

_graph = partial(sketch, S=9)
# With k = 2. A dear step leads to the best state, and the worst comes first.
_RANKING = _graph("SD2 SB8 SE3 SA SC BF EH FG HG", A=5, B=2, C=6, D=7, E=4, F=1, H=2)
# With k = 2, both places go to children of the worse parent.
_ONE_POOL = _graph("SA SB AC BD BE BF DH EI HG", A=2, B=5, C=8, D=3, E=4, F=6, H=1, I=2)
# With k = 2, the better parent's children come last, both by name and by h.
_BETTER_PARENT = _graph("SA SB AC AD BE BF CG EG", A=4, B=3, C=1, D=2, E=5, F=6)
# A's child looks better than B, which must be expanded first all the same.
_WHOLE_LEVELS = Beam(_graph("SA SB AC BD CE DF EH HG", A=5, B=6, C=3, D=4, E=2, F=7, H=1), 2)
# Only the third best child leads on, so k = 2 finds nothing and k = 3 finds the path.
_THIRD_BEST = _graph("SA SB SC SE CD DG", A=2, B=3, C=4, D=1, E=6)
# D only has a place if C takes one and not two.
_SHARED_CHILD = Beam(_graph("SA SB AC BC AD CF DE EG", A=4, B=5, C=1, D=3, E=1, F=2), 2)
# D only has a place if neither A nor B takes a second one.
_NEIGHBOURS = Beam(_graph("SA SB AB BA AC BD CE CF DH HG", A=2, B=3, C=4, D=5, E=1, F=2, H=1), 2)
_TIES = Beam(_graph("SA SB SC AD BE CD DG EG", A=3, B=3, C=3, D=1, E=1), 2)
# In the first, the way back looks better than the way on. The second has no path.
_CYCLES = (
    Beam(_graph("SA AB BA BC CG", A=2, B=3, C=4), 1),
    Beam(_graph("SA AB BA BS GB", A=2, B=4), 2),
)

_DEAD_END = Beam(_THIRD_BEST, 2)
_PLAIN = [Beam(_RANKING, 2), Beam(_RANKING, 1), Beam(_ONE_POOL, 2), Beam(_BETTER_PARENT, 2)]
_PLAIN += [_WHOLE_LEVELS, _DEAD_END, Beam(_THIRD_BEST, 3)]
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
        yield Cause(NO_DUPLICATE_CHECK, probes.loops(*_CYCLES), explains=always)
        yield Cause(mistakes.DUPLICATES_FILL_BEAM, probes.breaks(_SHARED_CHILD))
        yield Cause(mistakes.BEAM_STATE_MARKED_LATE, probes.breaks(_NEIGHBOURS))


def _is_fair(graph: Graph) -> bool:
    return all((graph.h(state) == 0) == graph.is_goal(state) for state in graph.states)


diagnose = Diagnoser(
    [partial(Beam, k=2)],
    [*_PLAIN, _TIES],
    _causes,
    [*_CYCLES, _SHARED_CHILD, _NEIGHBOURS],
    _is_fair,
)
