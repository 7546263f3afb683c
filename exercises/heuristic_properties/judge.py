"""The four functions, and how their cases are drawn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from grader.checking import Evidence, Table, number, translator
from searchkit.drawing import draw_graph
from searchkit.functions import Function, same_number

_ = translator(__file__)

Roads = list[tuple[str, str, float]]
Estimates = dict[str, float]


def drawn(
    roads: Roads, goal: str | None, h: Estimates | None, marked: Iterable[str] = ()
) -> Evidence:
    caption = _("The map. Roads go both ways.")
    figure = draw_graph(
        roads, caption, goals=filter(None, [goal]), h=h, marked=marked, two_way=True
    )
    return Evidence(figures=[figure], size=len({town for road in roads for town in road[:2]}))


def side_by_side(columns: Mapping[str, Estimates], marked: Iterable[str] = ()) -> Table:
    towns = sorted(next(iter(columns.values())))
    rows = [[town, *(number(h[town]) for h in columns.values())] for town in towns]
    return Table(_("Town by town"), [_("Town"), *columns], rows, sorted(map(towns.index, marked)))


def _listed(*heuristics: Estimates) -> Evidence:
    return Evidence(tables=[side_by_side({f"h{n}": h for n, h in enumerate(heuristics, 1)})])


def _same_verdict(got: Any, expected: bool) -> bool:
    return isinstance(got, int) and got == expected


def _same_steps(got: Any, expected: Iterable[tuple[str, str]]) -> bool:
    if not isinstance(got, list | tuple | set | frozenset):
        return False
    steps = [tuple(step) if isinstance(step, list | tuple) else None for step in got]
    wanted = list(expected)
    return all(step in wanted for step in steps) and all(step in steps for step in wanted)


def _same_estimates(got: Any, expected: Estimates) -> bool:
    return (
        isinstance(got, dict)
        and got.keys() == expected.keys()
        and all(same_number(got[town], value) for town, value in expected.items())
    )


def _equals(call: str, expected: object) -> str:
    return f"{call} == {expected!r}"


ADMISSIBLE = Function("is_admissible", ("roads", "goal", "h"), drawn, _same_verdict, _equals)
INCONSISTENT = Function(
    "inconsistent_steps",
    ("roads", "h"),
    lambda roads, h: drawn(roads, None, h),
    _same_steps,
    lambda call, expected: f"set(map(tuple, {call})) == set({expected!r})",
)
DOMINATES = Function("dominates", ("h1", "h2"), _listed, _same_verdict, _equals)
COMBINE = Function(
    "combine_heuristics", ("heuristics",), lambda each: _listed(*each), _same_estimates, _equals
)
