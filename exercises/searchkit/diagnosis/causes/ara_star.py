"""The probes and causes of ARA*.

Each probe is a graph with a consistent h, and the weights under which one mistake shows whatever
the tie-break.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from grader.checking import Mistake
from searchkit.diagnosis import mistakes, traps
from searchkit.diagnosis.causes.best_first import BY_WEIGHTED_F
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.diagnosis.fitting import Change, changes_order, explain, fewest_changes, keeps_order
from searchkit.diagnosis.other_algorithms import TREE_WEIGHT, by_order
from searchkit.diagnosis.probes import Cause, Probes
from searchkit.graphs import sketch
from searchkit.maps import ROAD_MAP
from searchkit.search import Case, Run, Verdict
from searchkit.search.judging import verdict_on
from searchkit.search.referees.ara_star import AraStar
from searchkit.search.referees.ara_star.case import LATE_SHORTCUT
from searchkit.search.referees.ara_star.lists import Origin
from searchkit.search.referees.ara_star.referee import AraStarReferee
from searchkit.search.referees.best_first import WeightedAStar
from searchlab import Graph

# A looks hopeless under the first weight only.
_WAITING = sketch("SB BG19 BA2 AG7", A=7)
# The same, but B and C are first reached in the last round, and look hopeless under the first too.
_FOUND_LATE = sketch("SG20 SA2 AB BC CG5", A=7, B=6, C=5)
# A and B lie on no path and have one route each: nothing excuses expanding them again.
_DEAD_ENDS = sketch("SA2 AB SG11 SC2 CG6", C=6)
# C leaves the second round some work, so B's repeat cannot pass for that round done in advance.
_IMPROVED_DEAD_END = sketch("SD2 DA DB7 AB4 DG16 DC", A=4, C=7)
_ROUTES = (traps.EARLY_GOAL, traps.CHEAPER_ROUTE, traps.OVERTAKING, traps.DEARER_ROUTE)

_PROBES: list[tuple[Graph, Sequence[float]]] = [
    (_DEAD_ENDS, (3, 2, 1)),
    (_WAITING, (3, 1)),
    (_FOUND_LATE, (3, 1)),
    # B looks better than A under the first weight, and worse under the last.
    (sketch("SC CG24 CA2 AG10 CB15 BG8", A=10, B=4), (3, 1)),
    # The second round rightly changes nothing.
    (_WAITING, (5, 3, 1)),
    # B is improved while it is closed, then only in the round after the one that closed it.
    (LATE_SHORTCUT, (3, 1)),
    (LATE_SHORTCUT, (5, 1)),
    (_IMPROVED_DEAD_END, (3, 1)),
    # More rounds than outdated entries of B could account for.
    (_IMPROVED_DEAD_END, (3, 2.5, 2, 1.5, 1)),
    *((graph, (1.25, 1)) for graph in (*_ROUTES, traps.SMALL_STEPS_ADD_UP)),
    *((graph, (2, 1)) for graph in (traps.WORK_LEFT_OVER, traps.MANY_CHEAP_STEPS, ROAD_MAP)),
    *((traps.tipping(2.5, margin, h), (2.5, 1)) for margin, h in ((-1, 4), (1, 4), (-1, 300))),
    (traps.tipping(1, 1, 300), (1,)),
    (traps.town(0, 7, 13, two_way=True), (1.25, 1)),
]


def _causes(probes: Probes) -> Iterator[Cause]:
    """Each mistake between rounds also springs some of the traps for those after it."""
    if probes.where(_errs_at_once) and (runs := _first_rounds(probes)):
        changes = (fewest_changes(runs, BY_WEIGHTED_F) or _order_alone(runs))[:1]
        case = WeightedAStar(ROAD_MAP, TREE_WEIGHT)
        for change in changes:
            if not changes_order(change) or keeps_order(change, case, probes.on_tree):
                yield probes.cause(change.mistake, _errs_at_once)
        return
    yield probes.cause(mistakes.RESTARTS_EACH_WEIGHT, _restarts_with_old_costs)
    restarts = probes.other is mistakes.RESTARTS_EACH_WEIGHT
    redone = mistakes.RESTARTS_EACH_WEIGHT if restarts else mistakes.REDOES_SETTLED_STATES
    yield probes.cause(redone, _redoes_the_start)
    yield probes.cause(mistakes.STALE_KEYS, _keeps_old_keys)
    yield probes.cause(mistakes.CLOSED_NOT_EMPTIED, lambda v: _passed_over(v) == "reopened")
    yield probes.cause(mistakes.DROPS_INCONS, lambda v: _passed_over(v) == "incons")
    yield probes.cause(mistakes.REOPENS_WITHIN_ROUND, lambda v: v.rule == "twice_in_a_round")
    yield probes.cause(mistakes.STOPS_WITHOUT_PROOF, _stops_after_idle_round)
    yield probes.cause(mistakes.FORGETS_THE_GOAL, lambda v: v.rule == "past_goal")
    yield probes.cause(mistakes.INCONS_NOT_EMPTIED, _repairs_again)
    yield probes.cause(mistakes.WRONG_KEY_IN_LATER_ROUND, lambda v: _passed_over(v) == "fresh")


def _referee(verdict: Verdict) -> AraStarReferee:
    assert isinstance(verdict.referee, AraStarReferee)
    return verdict.referee


def _errs_at_once(verdict: Verdict) -> bool:
    has_rule = verdict.objected and verdict.rule not in (None, "twice_in_a_round", "worse_path")
    return has_rule and _referee(verdict).number == 0


def _first_rounds(probes: Probes) -> list[Verdict]:
    """Each first round is a weighted A*, so its changed rules apply. Empty if all are right."""
    runs = []
    for verdict in probes.verdicts.values():
        if verdict.referee and not _referee(verdict).conventions.yields_late:
            (w, pair, _yielded), problem = _referee(verdict).rounds[0], verdict.case.problem
            events = [state for state in verdict.events[: pair.after] if state != problem.goal]
            runs.append(verdict_on(Run(WeightedAStar(problem, w), events, pair.path)))
    return runs if any(v.flaw for v in runs) else []


def _order_alone(runs: Sequence[Verdict]) -> list[Change]:
    """A round that compares a wrong key with the goal's g ends where no change expects it to."""
    lenient = Change(
        mistakes.GOAL_TEST_ON_GENERATION, partial(replace, may_stop_on_generation=True)
    )
    changes = BY_WEIGHTED_F if any(v.rule == "out_of_order" for v in runs) else []
    return [change for change in changes if all(explain([change, lenient], v) for v in runs)]


def _restarts_with_old_costs(verdict: Verdict) -> bool:
    events, start = verdict.events, verdict.case.problem.start
    if verdict.rule == "stopped_early" and (referee := _referee(verdict)).number:
        # With g kept, a new search improves no child of the start and goes no further.
        first = referee.rounds[0].pair.after
        return events[:first].count(start) == 1 and events[first : referee.seen] == [start]
    return False


def _redoes_the_start(verdict: Verdict) -> bool:
    events, start = verdict.events, verdict.case.problem.start
    state = verdict.flaw and verdict.flaw.state
    return verdict.rule == "redone" and start in events[events.index(state) :]


def _passed_over(verdict: Verdict) -> Origin | None:
    """How the state that should have been expanded came to be waiting."""
    if not verdict.flaw or verdict.rule not in ("stopped_early", "out_of_order"):
        return None
    return _referee(verdict).lists.waiting.get(verdict.flaw.rival)


def _stops_after_idle_round(verdict: Verdict) -> bool:
    if verdict.rule != "stopped_early" or (number := _referee(verdict).number) < 2:
        return False
    rounds = _referee(verdict).rounds
    was_idle = rounds[number - 1].pair.cost == rounds[number - 2].pair.cost
    is_silent = not any(each.yielded for each in rounds[number:])
    return was_idle and is_silent and _referee(verdict).seen == len(verdict.events)


def _keeps_old_keys(verdict: Verdict) -> bool:
    return _passed_over(verdict) == "carried" and not _stops_after_idle_round(verdict)


def _repairs_again(verdict: Verdict) -> bool:
    state = verdict.flaw and verdict.flaw.state
    return verdict.rule == "redone" and state in _referee(verdict).lists.outdated


def _recognise(probes: Probes, case: Case) -> Mistake | None:
    """One weighted A*, whose path is given for every weight, shows only in the later rounds."""
    if other := by_order(probes, case):
        return other
    record = probes.on_tree
    if not (record and record.is_sound and record.takes_least(record.tree.f(TREE_WEIGHT))):
        return None
    cases = [
        AraStar(graph, (w, 1))
        for graph, w in ((_WAITING, 3), (LATE_SHORTCUT, 3), (LATE_SHORTCUT, 5))
    ]
    is_one_search = all(any(map(_has_one_round, probes.on(each))) for each in cases)
    is_one_search = is_one_search and probes.passes(AraStar(traps.EARLY_GOAL, (1.25, 1)))
    return mistakes.IS_WEIGHTED_ASTAR if is_one_search else None


def _has_one_round(verdict: Verdict) -> bool:
    if not (verdict.referee and verdict.shortfall and len(verdict.run.yielded_after) == 2):
        return False
    first, last = (each.pair for each in _referee(verdict).rounds)
    is_idle = first.after == len(verdict.events) and first.path == last.path
    return is_idle and _referee(verdict).number == 1


diagnose = Diagnoser(
    [partial(AraStar, weights=(2, 1))],
    [AraStar(*each) for each in _PROBES],
    _causes,
    recognise=_recognise,
)
