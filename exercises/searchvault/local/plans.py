"""The small cases of a task, with the models of its mistakes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial

from searchkit.local import Case
from searchkit.local.cases import Law
from searchkit.local.diagnosing import SmallCases, WrongProgram
from searchkit.local.sampling import described
from searchkit.recordings import Recording
from searchvault.local.models import Model
from searchvault.wrong_rules import WrongRules, mixtures


class DiagnosisPlan(SmallCases):
    """Small cases whose wrong programs are run as models, so that any two mistakes can be mixed."""

    def __init__(self, cases: Sequence[Case], causes: Sequence[WrongRules[Model]] = ()) -> None:
        super().__init__(cases)
        self.causes = causes

    def programs(self, mistakes: int) -> Iterator[WrongProgram]:
        for chosen, model in mixtures(self.causes, mistakes):
            causes = [(each.mistake, partial(_law, each.rules)) for each in chosen]
            if len({each.mistake for each in chosen}) == mistakes:
                yield WrongProgram(partial(_law, model), causes)

    def recording(self) -> Recording:
        return Recording(
            [(described(case.arguments), case.runs) for case in self.cases],
            [case.law for case in self.cases],
            [([each.causes[0][0]], list(map(each.law, self.cases))) for each in self.programs(1)],
        )


@cache
def _law(model: Model, case: Case) -> Law:
    return model.law(case.arguments)
