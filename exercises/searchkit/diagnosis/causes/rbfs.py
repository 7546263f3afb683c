"""The probes and causes of recursive best-first search."""

import math
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.causes import routes
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.probes import Cause, Probes
from searchkit.graphs import sketch
from searchkit.search import Referee
from searchkit.search.mistakes import KEEPS_WHOLE_FRONTIER
from searchkit.search.referees.rbfs import INHERITING, NOT_INHERITING, Rbfs, RbfsReferee
from searchkit.search.referees.routes import spider
from searchlab.problem import State

# Below A, the only sibling is far worse than B, which waits one level up.
_LIMIT_FROM_ABOVE = sketch("SA2 SB6 AC AD11 CE7 EG BG2")
# A is entered again with the value 13. Its two branches need not take turns as they first did.
_SECOND_VISIT = sketch("SA2 SB12 AC AD2 CE3 DF3 EH3 FI3 HJ4 IG6 JG")
_BUSH = sketch("SA3 SB5 SC2 AD4 AE2 BF CH6 EI3 FJ2 IG7 JG8", A=2, B=1, C=4, D=6, H=1)
# E is long forgotten when the dearer route reaches it, so it has to be expanded again.
_FORGOTTEN_ROUTE = Rbfs(sketch("SA2 AE EF FH HG11 SB6 BD DE2"), in_order=True)
_ENDLESS = {
    mistakes.LOOPS_ON_TIES: Rbfs(routes.PLATEAU),
    mistakes.LOOPS_ON_DEAD_ENDS: Rbfs(routes.DEAD_ENDS),
    mistakes.FOLLOWS_CYCLES: Rbfs(traps.CYCLE_WITHOUT_PATH),
}

_strict = partial(Rbfs, inheriting=True)
_CHANGE_OF_MIND, _SPIDER = _strict(routes.CHANGE_OF_MIND), _strict(spider(2, 3))
_SIMPLE = [_strict(routes.GUIDED), _strict(_LIMIT_FROM_ABOVE)]
_TREES = [
    _CHANGE_OF_MIND,
    _SPIDER,
    *_SIMPLE,
    *map(_strict, (traps.EARLY_GOAL, _SECOND_VISIT, _BUSH)),
]


class _OwnLimitOnly(RbfsReferee):
    def limit(self, inherited: float, sibling: float) -> float:
        return sibling


class _NoLimit(RbfsReferee):
    def limit(self, inherited: float, sibling: float) -> float:
        return math.inf


class _BarsExpanded(RbfsReferee):
    def barred(self, state: State) -> Collection[State]:
        return self.expanded


class _BarsGenerated(RbfsReferee):
    def barred(self, state: State) -> Collection[State]:
        return self.generated


def _variants(kind: type[RbfsReferee], case: Any) -> list[Referee]:
    return [kind(case, rules) for rules in INHERITING + NOT_INHERITING]


def _causes(probes: Probes) -> Iterator[Cause]:
    yield Cause(KEEPS_WHOLE_FRONTIER, probes.breaks(_CHANGE_OF_MIND, KEEPS_WHOLE_FRONTIER))
    stuck = [v for v in probes.loops(_CHANGE_OF_MIND) if "E" in v.events and "D" not in v.events]
    # Where the first choice is always the best, nothing has to be backed up.
    if probes.passes(_SIMPLE[0]):
        yield Cause(mistakes.NO_BACKED_UP_VALUE, stuck)
    if probes.other is mistakes.IS_IDA_STAR:
        yield Cause(mistakes.RESTARTS_FROM_ROOT, probes.breaks(_SPIDER))
    for mistake, kind in (
        (mistakes.NO_INHERITED_VALUE, RbfsReferee),
        (mistakes.LIMIT_NOT_PASSED_DOWN, _OwnLimitOnly),
        (mistakes.NO_F_LIMIT, _NoLimit),
        (mistakes.SHARED_VISITED_SET, _BarsExpanded),
        (mistakes.SHARED_VISITED_SET, _BarsGenerated),
    ):
        yield Cause(mistake, probes.explained_by(_TREES, partial(_variants, kind)))
    yield from routes.wrong_values(probes, _TREES, partial(_variants, RbfsReferee))
    if probes.passes(*_SIMPLE):
        for mistake, case in _ENDLESS.items():
            yield Cause(mistake, probes.loops(case))
    if probes.passes(*_TREES):
        yield Cause(mistakes.KEEPS_TABLE_OF_STATES, probes.breaks(_FORGOTTEN_ROUTE))


diagnose = Diagnoser([Rbfs], _TREES, _causes, [*_ENDLESS.values(), _FORGOTTEN_ROUTE])
