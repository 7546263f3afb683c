"""Judge the heuristics that the student wrote for their own map. Messages name no true cost."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from grader.checking import Failure, Mistake, Student, translator
from searchkit.answers import read_state_values
from searchkit.functions import TOLERANCE
from searchvault.functions import mistakes as shared

from . import mistakes
from .display import map_of
from .formulas import inconsistent, true_costs
from .judge import Estimates, Roads, drawn, side_by_side

_ = translator(__file__)

TOWNS = "SABCDG"


@dataclass(frozen=True)
class Witness:
    """The student's heuristics, with their map and its true costs."""

    roads: Roads
    exact: Estimates
    heuristics: Mapping[str, Estimates]

    def refuse(
        self, message: str, mistake: Mistake, towns: Sequence[str] = (), credit: float = 0
    ) -> Failure:
        first, *others = self.heuristics.values()
        example = drawn(self.roads, "G", None if others else first, towns)
        example.tables = [side_by_side({**self.heuristics, _("True cost"): self.exact}, towns)]
        return Failure(message, mistake=mistake, example=example, credit=credit)


def expect_admissible_only(student: Student) -> None:
    witness = _admissible(student, "admissible_only")
    (h,) = witness.heuristics.values()
    if not inconsistent(witness.roads, h, lambda here, bound: here > bound + TOLERANCE):
        message = _("admissible_only is admissible, but it is consistent too.")
        raise witness.refuse(message, mistakes.WITNESS_IS_CONSISTENT)
    if h["S"] < witness.exact["S"] - TOLERANCE:
        message = _("admissible_only is admissible and not consistent, but it is not exact at S.")
        raise witness.refuse(message, mistakes.NOT_EXACT, ["S"], credit=0.5)


def expect_overlapping_pair(student: Student) -> None:
    witness = _admissible(student, "first_heuristic", "second_heuristic")
    first, second = witness.heuristics.values()
    if not _above({town: first[town] + second[town] for town in TOWNS}, witness.exact):
        message = _("The sum of your two heuristics overestimates in no town.")
        raise witness.refuse(message, mistakes.SUM_IS_ADMISSIBLE)
    low = _above(witness.exact, {town: max(first[town], second[town]) for town in TOWNS})
    if not (_above(first, second) and _above(second, first)):
        message = _("One of your two heuristics is at least as high as the other in every town.")
        raise witness.refuse(message, mistakes.ONE_DOMINATES, credit=0.25 if low else 0.5)
    if low:
        message = _("Neither of your two heuristics is exact at {towns}.", towns=", ".join(low))
        raise witness.refuse(message, mistakes.NOT_EXACT, low, credit=0.5)


def _admissible(student: Student, *names: str) -> Witness:
    roads = map_of(student.id)
    witness = Witness(roads, true_costs(roads, "G"), {name: _read(student, name) for name in names})
    for name, h in witness.heuristics.items():
        if high := _above(h, witness.exact):
            message = _("{name} overestimates at {towns}.", name=name, towns=", ".join(high))
            raise witness.refuse(message, shared.OVERESTIMATES, high)
    return witness


def _above(h: Estimates, bound: Estimates) -> list[str]:
    return [town for town in TOWNS if h[town] > bound[town] + TOLERANCE]


def _read(student: Student, name: str) -> Estimates:
    pairs = read_state_values(student.value(name), name, TOWNS)
    h: Estimates = {"G": 0, **dict(pairs)}
    if unclear := [t for t in TOWNS if t not in h or any(v != h[t] for s, v in pairs if s == t)]:
        raise Failure(
            _("{name} needs exactly one number for {towns}.", name=name, towns=", ".join(unclear))
        )
    return h
