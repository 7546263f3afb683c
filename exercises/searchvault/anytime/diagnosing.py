"""Name the mistake in an ARA* from what it does on small probes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.checking import Failure, Finding, Student
from searchkit.anytime import Judged, judge
from searchkit.bestfirst import Judged as BestFirstJudged
from searchkit.bestfirst import weighted
from searchkit.bestfirst.judging import judge_run
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ROAD_MAP
from searchlab import Graph
from searchvault.anytime import mistakes, traps
from searchvault.bestfirst.corners import unusual_probes
from searchvault.bestfirst.suspects import Suspect, orders
from searchvault.bestfirst.theories import Theory, best_theory, explains
from searchvault.graphs import is_consistent
from searchvault.graphs.traps import TIES, ladder
from searchvault.probing import Cause, findings, gather, worth_probing

_PROBES: list[traps.Trap] = [
    *traps.REUSE,
    *traps.NEW_KEYS[::2],
    *traps.IDLE_ROUND,
    *traps.INCONS[:1],
    *traps.CLOSED_EMPTIED[:1],
    *traps.ONCE_A_ROUND,
    *traps.INCONS_EMPTIED,
    *traps.BEST_ROUTE,
    *traps.KEY_ORDER,
    *((graph, (2, 1)) for graph in (ROAD_MAP, AT_THE_GOAL, CUT_OFF, TIES, ladder(1))),
]


def diagnose_anytime(student: Student, failures: Sequence[Failure]) -> list[Finding]:
    if not worth_probing(failures):
        return []

    def retry(judged: Judged, graph: Graph) -> Judged:
        return judge(student, traps.case(graph, judged.case.weights))

    runs = gather(judge(student, traps.case(*probe)) for probe in _PROBES)
    cause = _in_the_first_round(runs) or next(
        (each for each in _BETWEEN_ROUNDS if any(map(each.shows, runs))), None
    )
    if not any(judged.flaw for judged in runs):
        runs, cause = unusual_probes(lambda graph: judge(student, traps.case(graph, (2, 1))))
    return findings(failures, runs, cause, retry, is_consistent)


def _in_the_first_round(runs: Sequence[Judged]) -> Cause[Judged] | None:
    """The first round is a weighted A*, so the theories about those apply."""
    if not any(map(_slips_at_once, runs)):
        return None
    first_rounds = []
    for judged in runs:
        if judged.rounds and judged.marked:
            (w, pair, _yielded), run = judged.rounds[0], judged.run
            expanded = [state for state in run.expanded[: pair.after] if state != run.problem.goal]
            first_rounds.append(
                judge_run(weighted(w), replace(run, expanded=expanded, value=pair.path))
            )
    if not any(each.slip or each.flaw for each in first_rounds):
        return None
    theory = best_theory(first_rounds) or _order_alone(first_rounds)
    return Cause(theory[0].mistake if theory else None, _slips_at_once)


def _order_alone(first_rounds: Sequence[BestFirstJudged]) -> Theory:
    """A round that compares a wrong key with the goal's g ends where no theory expects it to."""

    def fits(suspect: Suspect) -> bool:
        lenient = Suspect(
            suspect.mistake, lambda rules: suspect.change(rules)._replace(stop="either")
        )
        return all(explains((lenient,), run) for run in first_rounds)

    if not any(run.slip and run.slip.kind == "out_of_order" for run in first_rounds):
        return ()
    return tuple(filter(fits, orders(first_rounds[0].strategy)))[:1]


def _slips_at_once(judged: Judged) -> bool:
    slip = judged.slip
    return bool(slip and slip.round == 0 and slip.kind not in ("twice", "worse_path"))


def _restarts(judged: Judged) -> bool:
    slip, run = judged.slip, judged.run
    if slip and slip.kind == "stopped_early" and slip.round:
        # With g kept, a new search improves no child of the start and goes no further.
        first = judged.rounds[0].pair.after
        once_before = run.expanded[:first].count(run.problem.start) == 1
        return once_before and run.expanded[first : slip.index] == [run.problem.start]
    if not slip or slip.kind != "redone":
        return False
    return run.problem.start in run.expanded[run.expanded.index(slip.state) :]


def _passed_over(judged: Judged) -> str:
    """How the state that should have been expanded came to be waiting."""
    slip = judged.slip
    if not slip or slip.kind not in ("stopped_early", "out_of_order"):
        return ""
    return slip.ledger.waiting.get(slip.ledger.least()[1], "")


def _stops_after_idle_round(judged: Judged) -> bool:
    slip, rounds = judged.slip, judged.rounds
    if not slip or slip.kind != "stopped_early" or slip.round < 2:
        return False
    was_idle = rounds[slip.round - 1].pair.cost == rounds[slip.round - 2].pair.cost
    is_silent = not any(each.yielded for each in rounds[slip.round :])
    return was_idle and is_silent and slip.index == len(judged.run.expanded)


def _keeps_old_keys(judged: Judged) -> bool:
    return _passed_over(judged) == "carried" and not _stops_after_idle_round(judged)


def _repairs_again(judged: Judged) -> bool:
    slip = judged.slip
    return bool(slip and slip.kind == "redone" and slip.state in slip.ledger.outdated)


# Each of these also springs some of the traps for those after it.
_BETWEEN_ROUNDS: list[Cause[Judged]] = [
    Cause(mistakes.RESTARTS_EACH_WEIGHT, _restarts),
    Cause(mistakes.STALE_KEYS, _keeps_old_keys),
    Cause(mistakes.CLOSED_NOT_EMPTIED, lambda judged: _passed_over(judged) == "reopened"),
    Cause(mistakes.DROPS_INCONS, lambda judged: _passed_over(judged) == "incons"),
    Cause(mistakes.REOPENS_WITHIN_ROUND, lambda judged: judged.symptom == "twice"),
    Cause(mistakes.STOPS_WITHOUT_PROOF, _stops_after_idle_round),
    Cause(mistakes.FORGETS_THE_GOAL, lambda judged: judged.symptom == "past_goal"),
    Cause(mistakes.INCONS_NOT_EMPTIED, _repairs_again),
    Cause(mistakes.WRONG_KEY_IN_LATER_ROUND, lambda judged: _passed_over(judged) == "fresh"),
]
