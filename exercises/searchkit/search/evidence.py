"""Tell, draw and replay the verdict on any search, and write the snippet that repeats it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from grader.checking import Evidence, number, show, translator
from searchkit.search import mistakes
from searchkit.search.flaws import Flaw
from searchkit.search.paths import solvable
from searchkit.search.presentation import draw_problem
from searchkit.search.replay import replay_of
from searchlab import Graph, Grid

if TYPE_CHECKING:
    from searchkit.search.judging import Verdict

_ = translator(__file__)
_MOST_QUOTED_EVENTS = 100
# Edges of a graph, or cells of a grid.
_MOST_PASTED = 150


def evidence(verdict: Verdict, drawn: bool = False, replayed: bool = False) -> Evidence:
    case, run, path, flaw = verdict.case, verdict.run, verdict.path, verdict.flaw
    assert flaw
    sentences = [
        run.signature.named(
            _("Here {name} = {value}.", name=name, value=v if isinstance(v, list) else number(v))
        )
        for name, v in case.parameters.items()
    ]
    told = Evidence(text=" ".join(filter(None, [*sentences, verdict.shortfall, flaw.detail])))
    told.text = told.text or flaw.message
    if not run.failure and (verdict.shortfall or flaw.at is None):
        is_as_given = verdict.objected and not case.read(run)[1]
        told.got = case.describe(path) if path and is_as_given else show(run.value)
        if (verdict.shortfall or not verdict.objected) and case.factor < math.inf and case.best:
            told.expected = case.describe(case.best)
    if isinstance(problem := case.problem, Graph | Grid):
        told.size = len(problem.states)
        if len(problem.edges if isinstance(problem, Graph) else problem.states) <= _MOST_PASTED:
            told.snippet = _snippet(verdict, flaw)
        if told.snippet and verdict.after:
            again = told.snippet.partition("\n)\n" if verdict.after == case else "\n\n")[2]
            told.snippet = f"{run.signature.snippet(verdict.after)}\n\n{again}"
    if drawn or replayed:
        caption = _("The problem, with your path.") if path else _("The problem.")
        best = case.best if verdict.shortfall else None
        marked = [] if flaw.rival is None else [flaw.rival]
        # The events on a grid are not expansions.
        expanded = () if isinstance(problem, Grid) else run.states
        told.figures = draw_problem(
            problem, caption, case.uses_h, path or (), best or (), marked, expanded
        )
        if verdict.referee and not run.failure:
            verdict.referee.illustrate(told)
    if replayed:
        told.replay = replay_of(verdict)
    return told


def _snippet(verdict: Verdict, flaw: Flaw) -> str:
    case, run = verdict.case, verdict.run
    if run.failure:
        # Once it is pasted, only the limit on expansions can end an endless search.
        ends = run.failure.fault in ("exception", "recursion") or len(run.events) >= case.budget
        return run.signature.snippet(case) if ends else ""
    if flaw.test is None:
        return ""
    assertion = flaw.test or _about_the_result(verdict) or _about_the_order(verdict, flaw)
    return assertion and f"{run.signature.snippet(case)}\n{run.signature.ending(assertion, flaw)}"


def _about_the_result(verdict: Verdict) -> str:
    case = verdict.case
    if verdict.shortfall and verdict.path and case.best:
        measured = "len(path) - 1" if case.counts_steps else "case.cost(path)"
        return f"assert {measured} <= {case.factor * case.length(case.best)!r}, path"
    if verdict.objected and not verdict.shortfall:
        return ""
    if verdict.mistake is mistakes.PATH_WHEN_THERE_IS_NONE or not solvable(case.problem):
        return "assert path is None, path"
    return "print(case.cost(path))"


def _about_the_order(verdict: Verdict, flaw: Flaw) -> str:
    # A right search may expand the goal too, so it is the next event that breaks the rule.
    run, at = verdict.run, flaw.at
    count = None if at is None else run.call_number(at + (flaw.rule == "past_goal")) + 1
    taken, said = run.calls[:count], _("this run breaks the rules")
    is_known = set(map(run.case.state_of, taken)) <= set(run.problem.states)
    if len(taken) > _MOST_QUOTED_EVENTS or not is_known:
        return ""
    if count is None:
        outcome = (taken, verdict.path)
        return f"assert (problem.expanded, path and list(path)) != {outcome!r}, {said!r}"
    return f"assert problem.expanded[:{count}] != {taken!r}, {said!r}"
