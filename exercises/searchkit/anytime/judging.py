"""The verdict on one run of ARA*."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from grader.checking import Evidence, Student, show, translator
from searchkit.anytime import evidence
from searchkit.anytime.replay import Habits, Replayer, Slip
from searchkit.anytime.results import Case, Round, broken_bound, read_pairs, readings
from searchkit.anytime.slips import flaw_of
from searchkit.paths import Flaw, Run, Search, accident, budget_for, mistakes
from searchkit.paths.flaws import reachable
from searchkit.paths.runs import as_states
from searchkit.verdicts import Verdict
from searchlab import Graph
from searchlab.drivers import describe

_ = translator(__file__)

# Every round's bound alone, or the bound and the order of expansions: of the first round or of all.
Scope = Literal["bounds", "first_round", "all_rounds"]
# No keys are equal, and the optimum is found only by expanding B a second time.
LATE_SHORTCUT = Graph(
    [("S", "A", 1), ("S", "B", 6), ("A", "B", 3), ("B", "G", 8), ("S", "G", 13)],
    "S",
    "G",
    {"A": 3},
)


@dataclass(frozen=True, kw_only=True)
class Judged(Verdict):
    """`marked` says that each pair was yielded as its round ended.

    `in_doubt` says that the slip may be none, if the search stores successors.
    """

    case: Case
    counts: list[int] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    slip: Slip | None = None
    habits: Habits = field(default_factory=Habits)
    marked: bool = True
    in_doubt: bool = False

    @property
    def wrong_result(self) -> bool:
        return not self.rounds or broken_bound(self.rounds, self.case.optimum) is not None

    def evidence(self, drawn: bool = False, replayed: bool = False) -> Evidence:
        return evidence.tell(self, drawn, replayed)


def judge(student: Student, case: Case, scope: Scope = "all_rounds") -> Judged:
    read = _run(student, case)
    run = read.run
    if mishap := accident(run):
        return replace(read, flaw=mishap, symptom="accident")
    got = _("It gave {value}.", value=show(run.value))
    if not isinstance(run.value, list) or len(run.value) != len(read.counts):
        return replace(read, flaw=Flaw(_("ara_star must yield its pairs (w, path)."), got))
    if case.optimum == math.inf:
        return replace(read, flaw=_without_path(run, got))
    if not run.value:
        at_goal = mistakes.START_NOT_TESTED if case.optimum == 0 else None
        flaw = Flaw(_("Your search yielded nothing, but there is a path."), got, at_goal)
        return replace(read, flaw=flaw)
    pairs, misformed = read_pairs(run, case.weights, run.value, read.counts)
    if not pairs:
        return replace(read, flaw=misformed)
    attempts = [
        _judge_rounds(replace(read, rounds=rounds), scope)
        for rounds in readings(case.weights, pairs)
    ]
    if not attempts:
        message = _("Yield one pair for each weight, in the order given, with that weight first.")
        return replace(read, flaw=Flaw(message, got))
    judged = min(attempts, key=lambda attempt: attempt.flaw is not None)
    if judged.in_doubt and not judged.wrong_result and _stores_successors(student, case):
        judged = replace(judged, flaw=None, slip=None, symptom="")
    if not judged.flaw and not judged.marked:
        student.note(
            _(
                "Your ara_star does all its work before it hands over its first path. That costs "
                "no points, but a caller in a hurry could not stop it early."
            )
        )
    return judged if judged.flaw else replace(judged, flaw=misformed)


def _stores_successors(student: Student, case: Case) -> bool:
    if case.problem is LATE_SHORTCUT:
        return False
    probe = judge(student, Case(LATE_SHORTCUT, (3, 1), 12))
    return not probe.flaw and probe.habits.remembers


def _run(student: Student, case: Case) -> Judged:
    weights = list(case.weights)
    budget = budget_for(case.problem) * len(weights)
    outcome = student.attempt(
        "searchlab.drivers.anytime:run", "ara_star", describe(case.problem), weights, budget
    )
    expanded = as_states(outcome.record)
    match outcome.value:
        case (items, list(counts)) if all(n in range(len(expanded) + 1) for n in counts):
            pass
        case _:
            items, counts = None, []
    search = Search("ara_star", arguments=(weights,))
    run = Run(search, case.problem, expanded, items, outcome.failure, outcome.printed, budget)
    return Judged(run, case=case, counts=counts)


def _without_path(run: Run, got: str) -> Flaw | None:
    if run.value:
        message = _("There is no path here, so nothing must be yielded.")
        return Flaw(message, got, evidence.YIELDS_WITHOUT_PATH)
    if not reachable(run.problem) <= set(run.expanded):
        return Flaw(_("Your search gave up while states were still waiting to be expanded."))
    return None


def _judge_rounds(read: Judged, scope: Scope) -> Judged:
    judged = read if scope == "bounds" else _replayed(read, scope == "all_rounds")
    flaw = flaw_of(judged.slip, judged.rounds) if judged.slip else None
    symptom = judged.slip.kind if judged.slip else ""
    rounds = read.rounds[:1] if scope == "first_round" else read.rounds
    if broken := broken_bound(rounds, read.case.optimum):
        message = (
            _("A path that you yield costs more than w times the optimum.")
            if broken[0] > 1
            else _("The path for w = 1 must be optimal, and yours is not.")
        )
        flaw = replace(flaw, message=message) if flaw else Flaw(message)
    return replace(judged, flaw=flaw, symptom=symptom)


def _replayed(read: Judged, whole: bool) -> Judged:
    """A run is right if any set of habits accounts for it."""
    record, rounds = read.run.expanded, read.rounds if whole else read.rounds[:1]
    may_be_eager = set(read.counts) == {len(record)}
    has_silent_round = not all(each.yielded for each in rounds)
    styles = [(True, False)] + [(True, True)] * has_silent_round
    styles += [(False, False), (False, True)] * may_be_eager
    attempts, in_doubt = [], False
    # Whether it stores successors, and whether it prices paths.
    callers = [(False, False)] + [(True, False)] * (len(set(record)) == len(record))
    callers += [(False, True)] * (record.count(read.run.problem.start) > 1)
    for remembers, prices_paths in callers:
        for marked, takes_ties in styles:
            for outdated_counts in (False, True):
                habits = Habits(outdated_counts, takes_ties, remembers, prices_paths)
                replayer = Replayer(read.run.problem, record, habits)
                slip = replayer.follow(rounds, marked, whole)
                in_doubt = in_doubt or replayer.guessed
                attempt = replace(read, slip=slip, habits=habits, marked=marked)
                if slip is None and not (remembers and read.wrong_result):
                    return attempt
                if slip and not remembers:
                    attempts.append((slip.index, attempt))
    # The habits that account for most of the run are the student's.
    return replace(max(attempts, key=lambda each: each[0])[1], in_doubt=in_doubt)
