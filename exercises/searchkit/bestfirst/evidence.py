"""A failed run, told, drawn and replayed."""

from __future__ import annotations

from typing import Literal

from grader.checking import Evidence, Replay, Step, number, show, translator
from searchkit.bestfirst.judging import Judged, key_name
from searchkit.bestfirst.replay import Frontier
from searchkit.paths import arrows, best_path, draw, label, snippet
from searchlab import Graph
from searchlab.problem import State

_ = translator(__file__)
_MOST_STEPS = 16


def breaks_promise(judged: Judged) -> bool:
    """Whether the returned path itself is wrong, and not only the way to it. Small graphs only."""
    strategy, path = judged.strategy, judged.path
    best = best_path(judged.run.problem, strategy.promise == "fewest_steps")
    if path is None or best is None:
        return best is not None
    return strategy.promise != "any" and judged.length(path) > _allowed(judged, best) + 1e-9


def evidence(judged: Judged, drawn: bool = False, replayed: bool = False) -> Evidence:
    run, strategy, path, flaw = judged.run, judged.strategy, judged.path, judged.flaw
    best = best_path(run.problem, strategy.promise == "fewest_steps")
    broken = breaks_promise(judged)
    told = Evidence(text=flaw.detail if flaw else "", snippet=_snippet(judged, best, broken))
    if path and best and broken:
        told.text = f"{_comparison(judged, path, best)} {told.text}"
    if strategy.search.arguments:
        told.text = f"{_('Here w = {w}.', w=float(strategy.weight))} {told.text}"
    if run.failure is None and (broken or not judged.slip):
        told.expected = _describe(judged, best) if best and strategy.promise != "any" else ""
        exact = path and not (flaw and flaw.credit)
        told.got = _describe(judged, path) if path and exact else show(run.value)
    if isinstance(run.problem, Graph):
        told.size = len(run.problem.states)
    if drawn or replayed:
        marked = [judged.slip.rival] if judged.slip and judged.slip.rival is not None else []
        caption = _("The problem, with the path that you returned.") if path else _("The problem.")
        told.figures = draw(run, caption, path or (), (broken and best) or (), marked)
    if replayed and run.expanded and not (flaw and flaw.credit):
        told.replay = _replay(judged)
    return told


def _allowed(judged: Judged, best: list[State]) -> float:
    bounded = judged.strategy.promise == "bounded"
    return judged.length(best) * (judged.strategy.weight if bounded else 1)


def _describe(judged: Judged, path: list[State]) -> str:
    if judged.strategy.promise == "fewest_steps":
        return _.plural(
            "{path} ({count} step)", "{path} ({count} steps)", len(path) - 1, path=arrows(path)
        )
    return _("{path} (cost {cost})", path=arrows(path), cost=judged.length(path))


def _comparison(judged: Judged, path: list[State], best: list[State]) -> str:
    paths = {"path": _describe(judged, path), "best": _describe(judged, best)}
    if judged.strategy.promise == "bounded":
        return _(
            "Your search returned {path}. With {best} available, the bound is {bound}.",
            bound=_allowed(judged, best),
            **paths,
        )
    return _("Your search returned {path}, but there is {best}.", **paths)


def _snippet(judged: Judged, best: list[State] | None, broken: bool) -> str:
    run, slip, promise = judged.run, judged.slip, judged.strategy.promise
    if not isinstance(run.problem, Graph) or (
        run.failure and run.failure.fault not in ("exception", "stopped")
    ):
        return ""
    if run.failure:
        return snippet(run)
    if judged.path and best and broken:
        measured = "len(path) - 1" if promise == "fewest_steps" else "case.cost(path)"
        return snippet(run, f"assert {measured} <= {_allowed(judged, best)!r}, path")
    if slip and not broken and set(run.expanded) <= set(run.problem.states):
        taken = run.expanded[: slip.index + 1 + (slip.kind == "past_goal")]
        seen = "problem.expanded" + (f"[:{len(taken)}]" if slip.index < len(run.expanded) else "")
        return snippet(run, f"assert {seen} != {taken!r}, {_('this order breaks the rule')!r}")
    if judged.path and judged.frontier and judged.flaw and not judged.flaw.credit:
        return snippet(run, f"assert case.cost(path) < {judged.length(judged.path)!r}, path")
    return snippet(
        run, "print(case.cost(path))" if best or judged.path else "assert path is None, path"
    )


def _replay(judged: Judged) -> Replay | None:
    run, slip, strategy = judged.run, judged.slip, judged.strategy
    figures = draw(run, _("Your search, step by step."))
    if not figures or not isinstance(run.problem, Graph):
        return None
    frontier = Frontier(
        run.problem, (judged.frontier.rules if judged.frontier else strategy.accepted[0])
    )
    steps = []
    for index, state in enumerate(run.expanded[:_MOST_STEPS]):
        if slip and slip.index == index:
            steps.append(
                _step(judged, frontier, state, judged.flaw.detail if judged.flaw else "", True)
            )
        elif state in frontier.waiting:
            steps.append(
                _step(
                    judged, frontier, state, _("Your search expands {state}.", state=label(state))
                )
            )
        else:
            steps.append(
                _step(
                    judged,
                    frontier,
                    state,
                    _("Your search expands {state} again.", state=label(state)),
                )
            )
        if state in frontier.waiting:
            frontier.expand(state)
    if len(run.expanded) <= _MOST_STEPS and judged.flaw:
        if slip and slip.index < len(run.expanded):
            returned = arrows(judged.path) if judged.path else "None"
            steps.append(
                _step(judged, frontier, judged.end, _("It returns {path}.", path=returned))
            )
        else:
            steps.append(
                _step(judged, frontier, judged.end, judged.flaw.detail or judged.flaw.message, True)
            )
    terms = {"f": ["g", "h", "f"]}.get(strategy.key_name, [key_name(strategy)])
    return Replay(figures[0], [_("Frontier"), *terms], steps)


def _step(
    judged: Judged, frontier: Frontier, chosen: State, caption: str, wrong: bool = False
) -> Step:
    """The frontier as it stood when `chosen` was taken from it."""
    order = sorted(frontier.waiting, key=lambda state: (frontier.waiting[state], state))
    rows = []
    for state in order:
        terms = (
            [frontier.g[state], frontier.problem.h(state)]
            if judged.strategy.key_name == "f"
            else []
        )
        rows.append([label(state), *map(number, [*terms, frontier.waiting[state]])])
    states: dict[str, Literal["waiting", "current", "done", "wrong"]] = {}
    states.update({label(state): "done" for state in sorted(frontier.closed, key=label)})
    states.update({label(state): "waiting" for state in order})
    if chosen is not None:
        states[label(chosen)] = "wrong" if wrong else "current"
    return Step(caption, rows, [order.index(chosen)] if chosen in order else [], states, wrong)
