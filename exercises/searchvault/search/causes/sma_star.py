"""The traps and causes of SMA*."""

from collections.abc import Iterator
from functools import partial

from searchkit.diagnosis import mistakes
from searchkit.search import Verdict
from searchkit.search.mistakes import EXCEEDS_MEMORY, PATH_LONGER_THAN_MEMORY
from searchkit.search.referees.routes import spider
from searchkit.search.referees.sma_star import SmaStar, SmaStarReferee
from searchlab import Graph
from searchvault.graphs import traps
from searchvault.graphs.generators import sketch
from searchvault.search.causes import routes
from searchvault.search.diagnosis import Diagnoser
from searchvault.search.probes import Cause, Probes

# The more states a path has, the cheaper it is: 12 with two, 9 with three, 4 with five.
DEEPER_IS_CHEAPER = sketch("SG12 SA AG8 AB BC CG")
# With memory for four nodes, only the dearer route to B leaves room to reach G.
SHORT_BUT_DEAR = sketch("SA AB SB5 BC CG")
CORRIDOR = sketch("SA AB BG")
# With memory for four nodes, B is dropped for A's children, which then turn out worse.
SECOND_THOUGHTS = sketch("SA SB5 AC AD2 CG9 DG9 BG")
# With memory for four nodes, the two branches push each other out in turn.
RIVALS = sketch("SA SB2 AC2 BD2 CG2 DG3")


def cluttered(length: int) -> SmaStar:
    """Two rival legs that fit in memory together, provided that their dear twigs are dropped."""
    legs = spider(2, length)
    twigs = [(state, f"{state}x", 9 * length) for state in legs.states if state not in ("S", "G")]
    return SmaStar(Graph([*legs.edges, *twigs], "S", "G"), 2 * length + 6)


def second_visit(length: int) -> SmaStar:
    """Two rival legs lie below E. D's corridor fills the memory, so they are generated again."""
    legs, memory = spider(2, length), 3 * length + 1
    edges = [
        (source, target, 100 if target == "G" else cost) if source != "S" else ("F", target, cost)
        for source, target, cost in legs.edges
    ]
    corridor = [(f"D{n}", f"D{n + 1}", 1) for n in range(1, memory - 2)]
    edges += [("S", "E", 1), ("E", "F", 1), ("S", "D1", 20), *corridor]
    return SmaStar(Graph(edges, "S", "G"), memory, revisiting=True)


_ample = partial(SmaStar, memory=12)
_AMPLE = [_ample(routes.GUIDED), _ample(traps.EARLY_GOAL), _ample(RIVALS)]
_RIVALS, _TOO_LONG, _PLATEAU = SmaStar(RIVALS, 4), SmaStar(CORRIDOR, 3), SmaStar(routes.PLATEAU, 4)
_CLUTTERED, _ONE_BAD_LEAF = cluttered(8), SmaStar(sketch("SA AB BG SC9"), 4)


def _causes(probes: Probes) -> Iterator[Cause]:
    if crowded := probes.breaks(SmaStar(spider(3, 3), 5), EXCEEDS_MEMORY):
        yield Cause(EXCEEDS_MEMORY, probes.breaks(_RIVALS, EXCEEDS_MEMORY) or crowded)
    yield from routes.wrong_values(probes, _AMPLE, lambda case: [SmaStarReferee(case)])
    if not probes.passes(*_AMPLE):
        return
    yield Cause(mistakes.FORGETS_NEEDLESSLY, probes.breaks(SmaStar(spider(2, 8), 30)))
    if probes.passes(SmaStar(CORRIDOR, 5)):
        yield Cause(mistakes.GIVES_UP_ONE_LEVEL_EARLY, probes.breaks(SmaStar(CORRIDOR, 4)))
    yield Cause(PATH_LONGER_THAN_MEMORY, probes.breaks(_TOO_LONG, PATH_LONGER_THAN_MEMORY))
    shown = probes.loops(_CLUTTERED) + probes.breaks(_CLUTTERED)
    # With no backed-up value, the dropped twigs look good again, which shows there as well.
    if shown and (not probes.loops(_RIVALS) or probes.loops(_ONE_BAD_LEAF)):
        yield Cause(mistakes.FORGETS_WRONG_LEAF, probes.loops(_ONE_BAD_LEAF) or shown)
    yield Cause(mistakes.NO_BACKED_UP_VALUE, probes.loops(_RIVALS))
    wrong = probes.breaks(SmaStar(SECOND_THOUGHTS, 4))
    yield Cause(mistakes.FORGETS_FOR_GOOD, [v for v in wrong if "B" not in v.events])
    yield Cause(mistakes.LOOPS_ON_DEAD_ENDS, probes.loops(_ample(routes.DEAD_ENDS)))
    yield Cause(mistakes.NO_DEPTH_LIMIT, probes.loops(_TOO_LONG))
    yield Cause(mistakes.LOOPS_ON_TIES, probes.loops(_PLATEAU))
    if probes.passes(_PLATEAU):
        hesitated = list(filter(_errs_on_a_revisit, probes.breaks(second_visit(3))))
        yield Cause(mistakes.RESTARTS_FROM_OWN_F, hesitated)


def _errs_on_a_revisit(verdict: Verdict) -> bool:
    flaw = verdict.flaw
    return bool(flaw and flaw.at and not flaw.mistake and flaw.state in verdict.events[: flaw.at])


diagnose = Diagnoser([_ample], [*_AMPLE, _RIVALS, _TOO_LONG], _causes)
