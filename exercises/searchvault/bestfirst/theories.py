"""Find the fewest mistakes under which every one of a student's runs is legal."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product

from searchkit.bestfirst import Judged
from searchkit.bestfirst.replay import Frontier, Rules, Slip, replay
from searchvault.bestfirst.suspects import STOPS, UPDATES, Suspect, orders, scaled

Theory = tuple[Suspect, ...]
_BISECTIONS = 14


def best_theory(runs: Sequence[Judged]) -> Theory:
    """Empty when nothing that we know of explains them all. The gravest mistake comes first."""
    # Runs that break the right rules refute a wrong theory soonest.
    runs = sorted(runs, key=lambda judged: judged.flaw is None)
    return next(
        (theory for theory in _theories(runs) if all(explains(theory, run) for run in runs)), ()
    )


def explains(theory: Theory, judged: Judged) -> bool:
    for rules in _rule_sets(theory, judged):
        frontier, slip = replay(judged.run.problem, rules, judged.run.expanded, judged.end)
        if slip is None and _path_agrees(judged, frontier):
            return True
    return False


def _rule_sets(theory: Theory, judged: Judged) -> Iterator[Rules]:
    seen = set()
    for rules in judged.strategy.accepted:
        for suspect in theory:
            rules = suspect.change(rules)._replace(pathmax=False)
        if rules not in seen:
            seen.add(rules)
            yield rules


def _path_agrees(judged: Judged, frontier: Frontier) -> bool:
    """The path tells apart ways of updating that give the same order."""
    rules, right = frontier.rules, judged.strategy.accepted[0]
    if not judged.path or judged.strategy.promise == "any":
        return True
    if rules.measure == "steps" != right.measure:
        return len(judged.path) - 1 <= frontier.g[judged.end]
    if (rules.key, rules.measure) != (right.key, right.measure):
        return True
    excess = judged.length(judged.path) - frontier.g[judged.end]
    return abs(excess) < 1e-9 if rules.on_waiting == "ignore" else excess < 1e-9


def _theories(runs: Sequence[Judged]) -> Iterator[Theory]:
    strategy = runs[0].strategy
    if not any(run.slip for run in runs):
        yield from ((suspect,) for suspect in UPDATES)
        return
    groups = [orders(strategy), STOPS, UPDATES]
    for count in (1, 2, 3):
        for chosen in product(*([*group, None] for group in groups)):
            if len(theory := tuple(filter(None, chosen))) == count:
                yield theory
        if strategy.key_name == "f":
            for chosen in product([*STOPS, None], [*UPDATES, None]):
                if len(rest := tuple(filter(None, chosen))) == count - 1:
                    yield from _with_fitted_scale(rest, runs)


def _with_fitted_scale(rest: Theory, runs: Sequence[Judged]) -> Iterator[Theory]:
    """Each slip says whether h would have to count for more or for less, so we bisect."""
    low, high = 0.02, 500.0
    for _round in range(_BISECTIONS):
        factor = math.sqrt(low * high)
        theory = (scaled(factor), *rest)
        refuting = next((run for run in runs if not explains(theory, run)), None)
        if refuting is None:
            if not all(explains((scaled(1), *rest), run) for run in runs):
                yield theory
            return
        slip = _latest_slip(theory, refuting)
        if slip is None or slip.kind not in ("out_of_order", "stopped_early"):
            return
        h = refuting.run.problem.h
        if h(slip.state) == h(slip.rival):
            return
        low, high = (factor, high) if h(slip.state) < h(slip.rival) else (low, factor)


def _latest_slip(theory: Theory, judged: Judged) -> Slip | None:
    run = judged.run
    slips = (
        replay(run.problem, r, run.expanded, judged.end)[1] for r in _rule_sets(theory, judged)
    )
    return max(filter(None, slips), key=lambda slip: slip.index, default=None)
