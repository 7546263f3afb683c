"""The traps and causes of recursive best-first search."""

import math
from collections.abc import Collection, Iterator
from functools import partial
from random import Random
from typing import Any

from searchkit.diagnosis import mistakes
from searchkit.search import Referee
from searchkit.search.mistakes import KEEPS_WHOLE_FRONTIER
from searchkit.search.referees.rbfs import INHERITING, NOT_INHERITING, Rbfs, RbfsReferee
from searchkit.search.referees.routes import spider
from searchlab.problem import State
from searchvault.graphs import traps
from searchvault.graphs.generators import sketch
from searchvault.search.causes import routes
from searchvault.search.diagnosis import Diagnoser
from searchvault.search.probes import Cause, Probes

# Below A, the only sibling is far worse than B, which waits one level up.
LIMIT_FROM_ABOVE = sketch("SA SB4 AC AD9 CG6 BG")
# A is entered again with the value 9. Its two branches then need not take turns as they first did.
SECOND_VISIT = sketch("SA SB8 AC AD2 CE2 DF2 EH2 FI2 HG3 IG4")
# E is long forgotten when the dearer route reaches it, so it has to be expanded again.
FORGOTTEN_ROUTE = sketch("SA AC CE EG9 SB4 BD DE")

_strict = partial(Rbfs, inheriting=True)
_CHANGE_OF_MIND, _SPIDER = _strict(routes.CHANGE_OF_MIND), _strict(spider(2, 3))
_SIMPLE = [_strict(routes.GUIDED), _strict(LIMIT_FROM_ABOVE)]
_TREES = [_CHANGE_OF_MIND, _SPIDER, *_SIMPLE, _strict(traps.EARLY_GOAL), _strict(SECOND_VISIT)]
_TREES.append(_strict(routes.random_tree(Random(1), 11)))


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
    stuck = [v for v in probes.loops(_CHANGE_OF_MIND) if "D" not in v.events]
    yield Cause(mistakes.NO_BACKED_UP_VALUE, stuck)
    restarted = [v for v in probes.breaks(_SPIDER) if v.events.count("S") > 4]
    yield Cause(mistakes.RESTARTS_FROM_ROOT, restarted)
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
        yield Cause(mistakes.LOOPS_ON_TIES, probes.loops(Rbfs(routes.PLATEAU)))
        yield Cause(mistakes.LOOPS_ON_DEAD_ENDS, probes.loops(Rbfs(routes.DEAD_ENDS)))
        yield Cause(mistakes.FOLLOWS_CYCLES, probes.loops(Rbfs(traps.CYCLE_WITHOUT_PATH)))
    if probes.passes(*_TREES):
        forgotten = Rbfs(FORGOTTEN_ROUTE, in_order=True)
        yield Cause(mistakes.KEEPS_TABLE_OF_STATES, probes.breaks(forgotten))


diagnose = Diagnoser([Rbfs], _TREES, _causes)
