"""The right formula of a function of plain data, its wrong formulas, and its hidden graphs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from random import Random
from typing import Any

from grader.checking import Mistake, Student
from searchkit.functions import Case, Function, expect_values
from searchkit.functions.diagnosing import SmallCases
from searchkit.graphs import renamed, rescaled
from searchkit.recordings import Recording
from searchlab import Graph
from searchvault.graphs import disguise


@dataclass(frozen=True)
class WrongFormula:
    """What a function computes when it has this mistake, and perhaps `also` a second one."""

    mistake: Mistake
    formula: Callable[..., Any]
    also: Mistake | None = None


@dataclass(frozen=True)
class AnswerKey:
    """The right formula of one function, and the wrong ones that students write instead.

    `probes` are cases that anyone may see. They and the `wrong_formulas` come simplest first.
    """

    function: Function
    truth: Callable[..., Any]
    wrong_formulas: Sequence[WrongFormula]
    probes: Callable[[], Sequence[Case]]

    def expect(self, student: Student, cases: Iterable[Case]) -> None:
        expect_values(student, self.function, [(case, self.truth(*case)) for case in cases])

    @cached_property
    def small_cases(self) -> SmallCases:
        cases = self.probes()
        wrong = [
            (list(filter(None, (each.mistake, each.also))), list(starmap(each.formula, cases)))
            for each in self.wrong_formulas
        ]
        return SmallCases(self.function, Recording(cases, list(starmap(self.truth, cases)), wrong))


def recordings_of(*keys: AnswerKey) -> dict[str, Recording]:
    return {key.function.name: key.small_cases.recording for key in keys}


def both_ways(graph: Graph, rng: Random) -> list[Graph]:
    """The graph in large units, then in small ones with its names and edges in the opposite order.

    Only the names are personal, and they sort in the same way for everybody.
    """
    names = sorted(disguise(graph, rng).states)
    return [
        renamed(rescaled(graph, scale), dict(zip(sorted(graph.states, reverse=back), names)), back)
        for scale, back in ((3, False), (0.25, True))
    ]
