"""A failed case, told, drawn and written as lines to paste."""

from __future__ import annotations

import re
from typing import Any

from grader.checking import Evidence, Table, number, show, translator
from searchkit.local import pictures
from searchkit.local.cases import Case
from searchkit.local.sampling import IGNORES_GENERATOR, Rejection
from searchlab.local import Climbs, Landscape, Queens

_ = translator(__file__)

_MOST_LISTED = 4
# A dict in a result arrives as its text, so that results can be counted.
_QUOTED_DICT = re.compile(r"'(\{[^']*\})'")


def evidence(rejection: Rejection) -> Evidence:
    case = rejection.sample.case
    task = case.task
    told = Evidence(text=f"{_call(case)} {rejection.flaw.message}", snippet=_snippet(rejection))
    if rejection.allowed is not None:
        told.tables = [_frequencies(rejection, rejection.allowed)]
    elif task.tabulate and (tables := task.tabulate(rejection.result, *case.arguments)):
        told.tables = tables
    elif rejection.flaw.mistake is not IGNORES_GENERATOR:
        told.got = "" if rejection.accident else _described(case, rejection.result)
        if len(case.law) <= _MOST_LISTED:
            told.expected = _(" or ").join(_described(case, right) for right in case.law)
    problem = case.arguments[0]
    # A result that came too seldom may never have come: it is not the student's run.
    result = rejection.result if rejection.allowed is None else None
    frames = task.frames(result, *case.arguments) if task.frames else []
    if task.draw:
        told.figures = task.draw(result, *case.arguments)
    elif isinstance(problem, Queens):
        told.figures = pictures.boards(frames, rejection.flaw)
    elif isinstance(problem, Landscape) and len(frames) > 1:
        told.replay = pictures.replay(problem, frames, rejection.flaw)
    elif isinstance(problem, Landscape):
        start = frames[0] if frames else ()
        told.figures = [pictures.draw_landscape(problem, _("The landscape."), marked=start)]
    if isinstance(problem, Landscape):
        told.size = len(problem.heights)
    return told


def _call(case: Case) -> str:
    if case.task.driver:
        return _("The case is in the lines below.")
    arguments = ", ".join([*map(show, case.arguments), *["rng"] * case.task.random])
    return _("The call: {name}({arguments}).", name=case.task.name, arguments=arguments)


def _described(case: Case, result: Any) -> str:
    if case.task.describe:
        return case.task.describe(result)
    text = show(list(result) if case.task.walk and isinstance(result, tuple) else result)
    return _QUOTED_DICT.sub(r"\1", text)


def _frequencies(rejection: Rejection, allowed: range) -> Table:
    case, counts = rejection.sample.case, rejection.sample.counts
    results = sorted(case.law, key=repr)
    caption = _(
        "Counts in {runs} runs. Chance alone keeps the marked one between {low} and {high}.",
        runs=case.runs,
        low=allowed[0],
        high=allowed[-1],
    )
    rows = [
        [_described(case, r), number(chance, 3), str(round(chance * case.runs)), str(counts[r])]
        for r in results
        for chance in [float(case.law[r])]
    ]
    columns = [_("result"), _("its chance"), _("expected count"), _("your count")]
    return Table(caption, columns, rows, [results.index(rejection.result)])


def _snippet(rejection: Rejection) -> str:
    case = rejection.sample.case
    task = case.task
    if task.snippet:
        *lines, claim = rejection.flaw.claim.split("\n")
        lines += [f"assert {claim}"] if claim else []
        return "\n".join([task.snippet(*case.arguments), *lines])
    names = {type(a).__name__ for a in case.arguments if isinstance(a, Climbs | Landscape | Queens)}
    parts = [task.name, *map(repr, case.arguments)]
    parts += [f"runs={case.runs}"] * (case.runs > 1)
    parts += [f"seed={rejection.sample.seed}"] * task.random + ["unordered=True"] * task.unordered
    call = f"try_out({', '.join(parts)})"
    if rejection.allowed is not None:
        count = f"results.count({rejection.result!r})"
        claim = f"{rejection.allowed[0]} <= {count} <= {rejection.allowed[-1]}, {count}"
    elif rejection.flaw.mistake is IGNORES_GENERATOR:
        claim = f"results == {call}"
    elif len(case.law) == 1 and not task.random:
        names.add("close")
        claim = f"close(results[0], {next(iter(case.law))!r}), results[0]"
    elif case.law:
        claim = f"set(results) <= set({list(case.law)!r}), set(results)"
    elif rejection.accident:
        claim = "results"
    elif (literal := _literal(rejection.result)) is not None:
        claim = f"{literal} not in results"
    else:
        return ""
    imports = ", ".join(sorted({*names, "try_out"}))
    return f"from searchlab.local import {imports}\n\nresults = {call}\nassert {claim}"


def _literal(result: Any) -> str | None:
    """Source for a result made of small whole numbers. Anything else might not paste."""
    if isinstance(result, tuple):
        plain = len(result) <= 100 and all(_literal(item) for item in result)
    else:
        plain = result is None or (isinstance(result, int) and abs(result) < 10**9)
    return repr(result) if plain else None
