"""The probes and causes of bidirectional search."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from grader.checking import Mistake
from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.other_algorithms import FIELD
from searchkit.diagnosis.probes import Cause, Probes, fault_of
from searchkit.diagnosis.wrong_frontier import Key, WrongFrontier, WrongRules
from searchkit.graphs import sketch
from searchkit.search import Case, Referee
from searchkit.search.judging import verdict_on
from searchkit.search.mistakes import BACKWARD_USES_SUCCESSORS, SEARCHES_ONE_WAY
from searchkit.search.referees.bidirectional import Bidirectional, BidirectionalReferee
from searchlab import Graph
from searchlab.bothways import BACKWARD, FORWARD

# M is the first state that both sides reach, and the first that both expand.
_DEAR_MEETING = sketch("SM6 MG6 SA4 AB3 BG4 MC9 AD9")
# The cheap corridor is joined only after several dearer meetings.
_LATE_MEETING = sketch("SG17 SM8 MG8 SA3 AB2 BC3 CD3 DG3")
# The best meeting comes first, and a dearer one follows before it is proved.
_EARLY_MEETING = sketch("SG8 SA2 AB7 BG2 AG11 SB10")
# Each side first reaches a state by a dear edge, then by a cheap detour.
_DETOURS = sketch("SB6 SA2 AB BC11 CG6 CE2 EG SF4 HG4")
# Read the wrong way round, the edges out of G look like a short cut.
_ONE_WAY = sketch("SA3 AB2 BG3 SC GC2 GA")
_CYCLES_APART = sketch("SA2 AC CS GB BG BC")

# Counts of the field's states: more than chance would give one side in a row, and nearly all.
_FAR, _ACROSS = 14, 28

_BUILT = [_DEAR_MEETING, _LATE_MEETING, _EARLY_MEETING, _DETOURS, _ONE_WAY, _CYCLES_APART]
_TOWNS = [Graph(traps.town(seed, 9, 17, False).edges, "S", "G") for seed in range(3)]
_ORDERED = [*map(Bidirectional, _BUILT + _TOWNS)]


def _with_tails(length: int) -> Bidirectional:
    """A blind lane starts near each end of a road, and only the far side has to go down it."""
    road = ["S", "A", "B", "C", "G"]
    lanes = [["C", *(f"x{n}" for n in range(length))], [*(f"y{n}" for n in range(length)), "A"]]
    edges = [(source, target, length + 2) for source, target in pairwise(road)]
    edges += [(source, target, 1) for lane in lanes for source, target in pairwise(lane)]
    return Bidirectional(Graph(edges, "S", "G"), allowed=length + 3)


def _under(rules: WrongRules, case: Any) -> list[Referee]:
    return [BidirectionalReferee(case, partial(WrongFrontier, rules=rules))]


def _causes(probes: Probes) -> Iterator[Cause]:
    probes.on(_with_tails(3))
    backward = probes.breaks(Bidirectional(_ONE_WAY), BACKWARD_USES_SUCCESSORS)
    yield Cause(BACKWARD_USES_SUCCESSORS, backward)
    for mistake, rules in (
        (mistakes.IGNORES_CHEAPER_ROUTE, WrongRules(on_waiting="ignore")),
        (mistakes.PRIORITY_NOT_REORDERED, WrongRules(on_waiting="update_late")),
        (mistakes.HOP_COUNT, WrongRules(counts_steps=True)),
        (mistakes.LAST_STEP_ONLY, WrongRules(key=Key(step=1))),
    ):
        yield Cause(mistake, probes.explained_by(_ORDERED, partial(_under, rules)))


def _recognise(probes: Probes, case: Case) -> Mistake | None:
    """One side that crosses the whole field alone is a search in one direction."""
    probes.student.restart()
    verdict = verdict_on(Bidirectional(FIELD).run(probes.student))
    sides = [side for side, _state in set(verdict.events)]
    few, many = sorted(map(sides.count, (FORWARD, BACKWARD)))
    # A search that repeats states may spend its budget on the way.
    is_far = verdict.path or many > (
        _FAR if fault_of(verdict) == "stopped" and not few else _ACROSS
    )
    is_alone = few <= 1 and is_far
    # A backward side that calls successors is a slip, though it asks for no predecessors.
    is_a_slip = (FORWARD, FIELD.goal) in verdict.events[: len(FIELD.grid)]
    return SEARCHES_ONE_WAY if is_alone and not is_a_slip else None


# Tossing a coin for the side is right, and may overspend on short lanes by chance.
diagnose = Diagnoser([Bidirectional], _ORDERED, _causes, [_with_tails(24)], recognise=_recognise)
