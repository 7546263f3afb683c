"""`attach`, and the checks that it gives an exercise."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

import pytest

from grader.checking import Failure, Finding, Mistake, Student, check, translator
from searchkit.attached.adapted import OtherSignature, adapted
from searchkit.attached.grids import OnAGrid
from searchkit.attached.problems import Aima, Cs188, OnProblem
from searchkit.diagnosis.causes import best_first, dfs, iterative_deepening
from searchkit.diagnosis.causes.grid import grid_diagnoser
from searchkit.diagnosis.diagnoser import Diagnoser
from searchkit.graphs import sketch
from searchkit.maps import AT_THE_GOAL, CUT_OFF, ONE_STEP, ROAD_MAP, TERRAIN
from searchkit.search import Case, expect
from searchkit.search.referees.best_first import AStar, Bfs, Greedy, Ucs
from searchkit.search.referees.iterative_deepening import IterativeDeepening

_ = translator(__file__)
_INTERFACES: dict[str, type[OtherSignature]] = {
    "searchlab": OnProblem,
    "aima": Aima,
    "cs188": Cs188,
    "grid": OnAGrid,
}
_DIAGNOSERS: dict[str, Callable[[], Diagnoser]] = {
    "dfs": lambda: dfs.diagnose,
    "bfs": partial(best_first.diagnoser, Bfs, best_first.BY_DEPTH),
    "ucs": partial(best_first.diagnoser, Ucs, best_first.BY_G),
    "greedy": partial(best_first.diagnoser, Greedy, best_first.BY_H),
    "astar": partial(best_first.diagnoser, AStar, best_first.BY_F, w=1),
    "weighted_astar": best_first.weighted_diagnoser,
    "iterative_deepening": lambda: replace(
        iterative_deepening.diagnose, case_makers=[IterativeDeepening]
    ),
}
# Where both files of checks make the same call, their failures must share one diagnosis.
_ATTACHED: dict[str, Attached] = {}
_NO_WAY_IN = sketch("SA2 AB AC3 GB")
_ROOMS = "S..#...., .,.#.~~.. .,...~#.. .##,.~#.# ...,.~..G"


class Part(NamedTuple):
    """One check. `share` weighs it against the others of its file."""

    name: str
    title: object
    share: float
    run: Callable[[Student, Random], None]


def attach(algorithm: str, call: str, interface: str = "searchlab", **conventions: Any) -> Attached:
    """Our checks of `algorithm`, for the function that `call` names or calls.

    docs/search-helpers.md describes the interfaces and their conventions.
    """
    for given, known in ((algorithm, _DIAGNOSERS), (interface, _INTERFACES)):
        if given not in known:
            raise ValueError(f"attach: {given!r} is not one of {', '.join(known)}.")
    kind = _INTERFACES[interface]
    names = [each.name for each in fields(kind) if each.name not in ("algorithm", "call")]
    if unknown := sorted(set(conventions) - set(names)):
        raise ValueError(f"attach: {interface!r} has no {unknown[0]}, but {', '.join(names)}.")
    signature = kind(algorithm=algorithm, call=call, **conventions)
    return _ATTACHED.setdefault(repr(signature), Attached(signature))


@dataclass(frozen=True, eq=False)
class Attached:
    """Assign what `checks` or `hidden_checks` gives to a name that starts with test_."""

    signature: OtherSignature

    def checks(self, points: float) -> Callable[..., None]:
        return self._as_test(self._public_parts, points)

    def hidden_checks(self, points: float) -> Callable[..., None]:
        return self._as_test(self._hidden_parts, points)

    def expect(self, student: Student, hidden: bool = False) -> None:
        """All the public checks, or all the hidden ones, as a part of one check."""
        for part in self._hidden_parts if hidden else self._public_parts:
            part.run(self.adapt(student), Random(part.name))

    @cached_property
    def _hidden_parts(self) -> list[Part]:
        # Only hidden_checks.py comes here. A handout has neither that file nor this module.
        return list(import_module("searchvault.search.attached").hidden_parts(self.signature))

    def adapt(self, student: Student) -> Student:
        """The student as `searchkit.search.expect` needs them, for cases of the author's own."""
        return adapted(student, self.signature, self.diagnose)

    def diagnose(self, student: Student, failures: Sequence[Failure]) -> list[Finding]:
        return [
            replace(each, mistake=each.mistake and self._named(each.mistake))
            for each in self._diagnoser(self.adapt(student), failures)
        ]

    def _named(self, mistake: Mistake) -> Mistake:
        why, question = (
            self.signature.named(str(each)) for each in (mistake.why, mistake.question)
        )
        return replace(mistake, why=why, question=question)

    @cached_property
    def _diagnoser(self) -> Diagnoser:
        if isinstance(self.signature, OnAGrid):
            return grid_diagnoser(self.signature.case)
        return _DIAGNOSERS[self.signature.algorithm]()

    @cached_property
    def _public_parts(self) -> list[Part]:
        return list(self._make_public_parts())

    def _make_public_parts(self) -> Iterable[Part]:
        signature, make_case = self.signature, self._diagnoser.case_makers[-1]
        edge_title = _.lazy("Copes with one step and with no step.")
        if signature.unsolvable:
            edge_title = _.lazy("Copes with one step, no step and no path.")
        if isinstance(signature, OnAGrid):
            rooms = [signature.case(_ROOMS, w) for w in (1, 2, 5)]
            count = 3 if signature.algorithm == "weighted_astar" else 1
            yield shown("rooms", _.lazy("Crosses a small map."), 2, rooms[:count])
            yield shown(
                "edge_cases", edge_title, 1, map(signature.case, ("SG", ".S .#", "S.# .#G"))
            )
        else:
            title = _.lazy("Finds its way on the road map.")
            yield shown("road_map", title, 2, [make_case(ROAD_MAP)])
            graphs = ONE_STEP, AT_THE_GOAL, CUT_OFF, _NO_WAY_IN
            yield shown("edge_cases", edge_title, 1, map(make_case, graphs))
            if not (case := make_case(ROAD_MAP)).repeats_states:
                title = _.lazy("Crosses the terrain.")
                yield shown("terrain", title, 1, [replace(case, problem=TERRAIN)])
        title = _.lazy("Avoids the usual mistakes, on small cases built to show them.")
        yield Part("usual_mistakes", title, 0, lambda s, _rng: self._diagnoser.expect_none(s))

    def _as_test(self, parts: list[Part], points: float) -> Callable[..., None]:
        # Whole hundredths add up exactly in a report. The first check takes what is left over.
        shares = [round(points * each.share / sum(p.share for p in parts), 2) for each in parts]
        shares[0] = round(points - sum(shares[1:]), 9)
        marked = [
            pytest.param(each.title, each.run, id=each.name, marks=check(points=share))
            for each, share in zip(parts, shares)
        ]

        def test(student: Student, rng: Random, title: object, run: Callable[..., None]) -> None:
            """{title}"""
            run(self.adapt(student), rng)

        # This marks the function in place.
        pytest.mark.parametrize(("title", "run"), marked)(test)
        return test


def shown(name: str, title: object, share: float, cases: Iterable[Case]) -> Part:
    kept = list(cases)
    return Part(name, title, share, lambda student, _rng: expect(student, kept, drawn=True))
