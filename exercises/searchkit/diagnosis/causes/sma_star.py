"""The probes and causes of SMA*."""

from collections.abc import Iterator
from functools import partial

from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.causes import routes
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.probes import Cause, Probes
from searchkit.graphs import sketch
from searchkit.search import Verdict
from searchkit.search.mistakes import EXCEEDS_MEMORY, PATH_LONGER_THAN_MEMORY
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar, SmaStarReferee
from searchlab import Graph

_CORRIDOR = sketch("SA2 AB BC2 CG")
# B is dropped for A's children, which then turn out worse.
_SECOND_THOUGHTS = SmaStar(sketch("SA2 SB7 AC AD3 CG11 BE EG"), 4)
# With memory for five nodes, the two branches push each other out in turn.
_RIVAL_BRANCHES = sketch("SE EA EB3 AC3 BD3 CG3 DG4")
# Two rival branches lie below H. L's corridor fills the memory, so they are generated again.
_TWO_VISITS = sketch("SE2 EF FH HA HI2 AB3 IJ3 BC3 JK3 CG80 SL25 LM MN NO OP PQ QR RT TU")
_SECOND_VISIT = SmaStar(_TWO_VISITS, 11, revisiting=True)
# Two rival legs fit in memory together, provided that the dear twigs near their start are dropped.
_TWIGS = [(f"{leg}{n}", f"{leg}{n}x", 70) for leg in "AB" for n in range(1, 7)]
_CLUTTERED = SmaStar(Graph([*spider(2, 9).edges, *_TWIGS], "S", "G"), 22)

_ample = partial(SmaStar, memory=12)
_AMPLE = [_ample(routes.GUIDED), _ample(traps.EARLY_GOAL), _ample(_RIVAL_BRANCHES)]
_RIVALS, _PLATEAU = SmaStar(_RIVAL_BRANCHES, 5), SmaStar(routes.PLATEAU, 5)
_TOO_LONG, _JUST_FITS = SmaStar(_CORRIDOR, 4), SmaStar(_CORRIDOR, 5)
_ROOMY, _DEAD_ENDS = SmaStar(spider(2, 9), 30), _ample(routes.DEAD_ENDS)
_ONE_BAD_LEAF = SmaStar(sketch("SA AB AC9 BD DG"), 5)
# Two dead ends do not quite fit together, and push out the dear way to the goal.
_JUST_TOO_MANY = SmaStar(sketch("SA AC2 CE2 SB2 BD2 DF2 SH12 HG2"), 5, tight=True)


def _causes(probes: Probes) -> Iterator[Cause]:
    if crowded := probes.breaks(SmaStar(spider(3, 3), 5), EXCEEDS_MEMORY):
        yield Cause(EXCEEDS_MEMORY, probes.breaks(_RIVALS, EXCEEDS_MEMORY) or crowded)
    yield Cause(EXCEEDS_MEMORY, probes.breaks(_JUST_TOO_MANY, EXCEEDS_MEMORY))
    yield from routes.wrong_values(probes, _AMPLE, lambda case: [SmaStarReferee(case)])
    if not probes.passes(*_AMPLE):
        return
    yield Cause(
        mistakes.FORGETS_NEEDLESSLY, list(filter(_errs_on_a_revisit, probes.breaks(_ROOMY)))
    )
    if probes.passes(SmaStar(_CORRIDOR, 6)):
        yield Cause(mistakes.GIVES_UP_ONE_LEVEL_EARLY, probes.breaks(_JUST_FITS))
    yield Cause(PATH_LONGER_THAN_MEMORY, probes.breaks(_TOO_LONG, PATH_LONGER_THAN_MEMORY))
    shown = probes.loops(_CLUTTERED) + probes.breaks(_CLUTTERED)
    # With no backed-up value, the dropped twigs look good again, which shows there as well.
    if shown and (not probes.loops(_RIVALS) or probes.loops(_ONE_BAD_LEAF)):
        yield Cause(mistakes.FORGETS_WRONG_LEAF, probes.loops(_ONE_BAD_LEAF) or shown)
    yield Cause(mistakes.NO_BACKED_UP_VALUE, probes.loops(_RIVALS))
    wrong = probes.breaks(_SECOND_THOUGHTS)
    yield Cause(mistakes.FORGETS_FOR_GOOD, [v for v in wrong if "B" not in v.events])
    yield Cause(mistakes.LOOPS_ON_DEAD_ENDS, probes.loops(_DEAD_ENDS))
    yield Cause(mistakes.NO_DEPTH_LIMIT, probes.loops(_TOO_LONG))
    yield Cause(mistakes.LOOPS_ON_TIES, probes.loops(_PLATEAU))
    if probes.passes(_PLATEAU):
        hesitated = list(filter(_errs_on_a_revisit, probes.breaks(_SECOND_VISIT)))
        yield Cause(mistakes.RESTARTS_FROM_OWN_F, hesitated)


def _errs_on_a_revisit(verdict: Verdict) -> bool:
    flaw = verdict.flaw
    return bool(flaw and flaw.at and not flaw.mistake and flaw.state in verdict.events[: flaw.at])


_FURTHER = [_ROOMY, _JUST_FITS, _CLUTTERED, _SECOND_THOUGHTS, _DEAD_ENDS, _PLATEAU, _SECOND_VISIT]
_FURTHER.append(_JUST_TOO_MANY)
diagnose = Diagnoser([_ample], [*_AMPLE, _RIVALS, _TOO_LONG], _causes, _FURTHER)
