"""A failed run, told, drawn and replayed."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from grader.checking import Evidence, Replay, Step, show, translator
from searchkit.paths import arrows, draw, label
from searchkit.thrifty.judging import TOLERANCE, Path, Verdict
from searchlab import Graph

_ = translator(__file__)
_MOST_STEPS = 16
_LONGEST_QUOTED_RECORD = 60
_MOST_PASTED_EDGES = 100


def misses_best(verdict: Verdict) -> bool:
    """Whether the result itself is worse than promised, and not only the way to it."""
    best, path, problem = verdict.case.best(), verdict.path, verdict.case.problem
    if best is None or verdict.run.failure:
        return False
    return path is None or problem.cost(path) > problem.cost(best) + TOLERANCE


def evidence(verdict: Verdict, drawn: bool = False, replayed: bool = False) -> Evidence:
    case, run, path, flaw = verdict.case, verdict.run, verdict.path, verdict.flaw
    assert flaw
    best = case.best() if misses_best(verdict) else None
    told = Evidence(text=f"{case.setting()} {flaw.detail}".strip())
    if best:
        told.expected = _describe(verdict, best)
    if run.failure is None and (best or not verdict.slipped):
        told.got = _describe(verdict, path) if path and verdict.ruled else show(run.value)
    if isinstance(case.problem, Graph):
        told.size = len(case.problem.states)
        if len(case.problem.edges) <= _MOST_PASTED_EDGES:
            told.snippet = _snippet(verdict, best)
    if drawn or replayed:
        caption = _("The problem, with the path that you returned.") if path else _("The problem.")
        states = [case.tell(event)[0] for event in run.expanded]
        told.figures = draw(replace(run, expanded=states), caption, path or (), best or ())
    if replayed and run.expanded and (verdict.ruled or run.failure):
        told.replay = _replay(verdict)
    return told


def _describe(verdict: Verdict, path: Path) -> str:
    return _("{path} (cost {cost})", path=arrows(path), cost=verdict.case.problem.cost(path))


def _snippet(verdict: Verdict, best: Path | None) -> str:
    case, run = verdict.case, verdict.run
    if run.failure:
        ends_soon = run.failure.fault in ("exception", "stopped", "recursion")
        return case.snippet(run) if ends_soon else ""
    if best:
        return case.snippet(run, f"assert case.cost(path) <= {case.problem.cost(best)!r}, path")
    if not verdict.ruled:
        return case.snippet(run, "assert path is None or case.cost(path) >= 0, path")
    taken = run.expanded[: verdict.seen + 1]
    known = set(case.problem.states)
    if len(taken) > _LONGEST_QUOTED_RECORD or any(case.tell(e)[0] not in known for e in taken):
        return ""
    said = repr(_("this run breaks the rules"))
    if verdict.slipped:
        return case.snippet(run, f"assert problem.expanded[:{len(taken)}] != {taken!r}, {said}")
    outcome = "(problem.expanded, path and list(path))"
    return case.snippet(run, f"assert {outcome} != {(taken, verdict.path)!r}, {said}")


def _replay(verdict: Verdict) -> Replay | None:
    case, run, flaw = verdict.case, verdict.run, verdict.flaw
    figures = draw(run, _("Your search, step by step.")) if isinstance(case.problem, Graph) else []
    if not figures or not flaw:
        return None
    referee = case.referees()[verdict.variant]
    steps: list[Step] = []
    done: dict[str, Literal["waiting", "current", "done", "wrong"]] = {}
    for event in run.expanded[: min(verdict.seen, _MOST_STEPS)]:
        referee.see(event)
        state, caption = case.tell(event)
        steps.append(Step(caption, referee.table()[1], [], done | {label(state): "current"}))
        done[label(state)] = "done"
    if verdict.seen <= _MOST_STEPS:
        objection = flaw
        if verdict.slipped:
            event = run.expanded[verdict.seen]
            objection = referee.see(event) or flaw
            done[label(case.tell(event)[0])] = "wrong"
        caption = objection.detail or objection.message
        steps.append(Step(caption, referee.table()[1], [], done, wrong=True))
    return Replay(figures[0], referee.table()[0], steps)
