"""Find the fewest changes to a best-first search's rules under which all its runs are legal."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from grader.checking import Mistake
from searchkit.diagnosis import mistakes
from searchkit.diagnosis.orders import GOAL, Record
from searchkit.diagnosis.wrong_frontier import Key, WrongFrontier, WrongRules
from searchkit.search import Flaw, Run, Verdict
from searchkit.search.referees.best_first import BestFirst, BestFirstReferee
from searchkit.search.referees.frontier import Rules

_BISECTIONS = 14


class Change(NamedTuple):
    """A mistake, as what it does to the rules."""

    mistake: Mistake
    apply: Callable[[WrongRules], WrongRules]


def changed(mistake: Mistake, **fields: Any) -> Change:
    return Change(mistake, lambda rules: replace(rules, **fields))


def keyed(mistake: Mistake, key: Callable[[float], Key]) -> Change:
    """`key` is given the right weight of h."""
    return Change(mistake, lambda rules: replace(rules, key=key(rules.h)))


STOPS = [
    changed(mistakes.GOAL_TEST_ON_GENERATION, stops="on_generation"),
    changed(mistakes.CONTINUES_PAST_GOAL, stops="when_exhausted"),
]
# The narrowest explanation of a run comes first.
UPDATES = [
    changed(mistakes.NO_REOPENING, on_closed="ignore"),
    changed(mistakes.IGNORES_CHEAPER_ROUTE, on_waiting="ignore", on_closed="ignore"),
    changed(mistakes.IGNORES_CHEAPER_ROUTE, on_waiting="ignore"),
    changed(mistakes.OVERWRITES_BETTER_ROUTE, on_waiting="overwrite", on_closed="ignore"),
    changed(mistakes.OVERWRITES_BETTER_ROUTE, on_waiting="overwrite"),
    changed(mistakes.OVERWRITES_BETTER_ROUTE, on_waiting="replace"),
    changed(mistakes.OVERWRITES_BETTER_ROUTE, on_waiting="replace", on_closed="ignore"),
    changed(mistakes.PRIORITY_NOT_REORDERED, on_waiting="update_late"),
    changed(mistakes.PRIORITY_NOT_REORDERED, on_waiting="update_late", on_closed="ignore"),
]


def after(changes: Sequence[Change], right: Rules) -> WrongRules:
    rules = replace(WrongRules(**vars(right)), key=Key(right.g, right.h), pathmax=False)
    for change in changes:
        rules = change.apply(rules)
    return rules


def changes_order(change: Change) -> bool:
    return change not in (*STOPS, *UPDATES)


def fewest_changes(runs: Sequence[Verdict], orders: Sequence[Change]) -> Sequence[Change]:
    """Empty when nothing that we know of explains them all. The gravest mistake comes first."""
    # Runs that break the right rules refute wrong changes soonest.
    runs = sorted(runs, key=lambda verdict: verdict.flaw is None)
    fitting = (c for c in _candidates(runs, orders) if all(explain(c, v) for v in runs))
    changes = next(fitting, ())
    return next((c for c in _without_update(changes) if all(explain(c, v) for v in runs)), changes)


def _without_update(changes: Sequence[Change]) -> Iterator[Sequence[Change]]:
    """If each route has its own entry, a wrong key alone lets a dearer one come out first."""
    if len(changes) < 2 or not changes_order(order := changes[0]) or changes[-1] not in UPDATES[1:]:
        return
    for on_waiting, on_closed in product(("compete", "compete_by_g"), ("reopen", "ignore")):
        entries = changed(order.mistake, on_waiting=on_waiting, on_closed=on_closed)
        yield [_both(order, entries), *changes[1:-1]]


def _both(first: Change, second: Change) -> Change:
    return Change(first.mistake, lambda rules: second.apply(first.apply(rules)))


def explain(changes: Sequence[Change], verdict: Verdict) -> bool:
    return None in _objections(changes, verdict)


def keeps_order(change: Change, case: BestFirst, record: Record | None) -> bool:
    """Whether the run on a tree bears out a changed order, which small graphs may fit by chance."""
    if not record or not record.is_sound:
        return False
    verdict = as_verdict(case, record)
    flaws = _objections([change], verdict)
    return any(not flaw or (verdict.path and flaw.at is None) for flaw in flaws)


def as_verdict(case: BestFirst, record: Record) -> Verdict:
    tree = record.tree
    path = [*tree.route[tree.last], GOAL] if record.is_complete else None
    return Verdict(Run(replace(case, problem=tree.graph), record.first, path), path)


def _objections(changes: Sequence[Change], verdict: Verdict) -> Iterator[Flaw | None]:
    """One for each right variant, once it is changed."""
    case, path = verdict.case, verdict.path
    assert isinstance(case, BestFirst)
    for right in case.accepted():
        right_key = Key(right.g, right.h)
        rules = after(changes, right)
        frontier = WrongFrontier(case.problem, rules)
        flaw = BestFirstReferee(case, frontier).follow(verdict.run, path)
        if not path or case.factor == math.inf or (flaw and flaw.rule != "worse_path"):
            yield flaw
            continue
        # The path tells apart ways of updating that give the same order.
        excess, agrees = case.length(path) - frontier.g[path[-1]], True
        if rules.counts_steps and not right.counts_steps:
            agrees = len(path) - 1 <= frontier.g[path[-1]]
        elif (rules.key, rules.counts_steps, rules.step) == (right_key, right.counts_steps, None):
            agrees = (abs(excess) if rules.on_waiting == "ignore" else excess) < 1e-9
        yield None if agrees else Flaw("", rule="worse_path")


def _candidates(runs: Sequence[Verdict], orders: Sequence[Change]) -> Iterator[Sequence[Change]]:
    if all(not v.objected or v.rule == "worse_path" for v in runs):
        yield from ([change] for change in UPDATES)
        return
    case = runs[0].case
    for count in (1, 2, 3):
        yield from filter(_is_telling, _combinations(count, orders, STOPS, UPDATES))
        if isinstance(case, BestFirst) and case.adds_g_and_h:
            for rest in _combinations(count - 1, STOPS, UPDATES):
                yield from _with_fitted_scale(rest, runs)


def _is_telling(changes: Sequence[Change]) -> bool:
    """Rounding makes keys tie, which would excuse whatever a wrong update leaves unexplained."""
    rounds = changes[0].mistake in (mistakes.ROUNDS_PRIORITY, mistakes.ROUNDS_COSTS)
    return not (rounds and changes[-1] in UPDATES)


def _combinations(count: int, *groups: Sequence[Change]) -> Iterator[list[Change]]:
    """With one change from each group at most."""
    for chosen in product(*([*group, None] for group in groups)):
        if len(changes := list(filter(None, chosen))) == count:
            yield changes


def _with_fitted_scale(rest: list[Change], runs: Sequence[Verdict]) -> Iterator[list[Change]]:
    """Each objection says whether h would have to count for more or for less, so we bisect."""

    def scaled(factor: float) -> list[Change]:
        return [keyed(mistakes.SCALED_HEURISTIC, lambda w: Key(g=1, h=factor * w)), *rest]

    low, high = 0.02, 500.0
    for _round in range(_BISECTIONS):
        changes = scaled(factor := math.sqrt(low * high))
        refuting = next((v for v in runs if not explain(changes, v)), None)
        if refuting is None:
            yield from [] if all(explain(scaled(1), v) for v in runs) else [changes]
            return
        flaws = filter(None, _objections(changes, refuting))
        flaw, h = max(flaws, key=lambda each: each.progress), refuting.case.problem.h
        if flaw.rule not in ("out_of_order", "stopped_early") or h(flaw.state) == h(flaw.rival):
            return
        low, high = (factor, high) if h(flaw.state) < h(flaw.rival) else (low, factor)
