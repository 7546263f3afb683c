"""A student whose function has another signature, as the pipeline's own would look."""

from __future__ import annotations

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, cast

from grader.checking import Outcome, Student, Trace, show, translator
from searchkit.attached import calls
from searchkit.search import Case, Flaw, Path, Run, mistakes
from searchkit.search.flaws import FORM_CREDIT, returned
from searchkit.search.paths import is_path, read_path, solvable
from searchkit.search.returned import ROUNDING, Returned, found_in
from searchkit.search.signature import Signature
from searchkit.values import as_states
from searchlab.results import PARTS, ROUTES, is_like, means_no_path, names_in, parts_of

_ = translator(__file__)
INFORMED = ("greedy", "astar", "weighted_astar")


@dataclass(frozen=True, kw_only=True)
class OtherSignature(Signature, ABC):
    """The fields after `call` are the conventions that docs/search-helpers.md describes."""

    algorithm: str
    call: str
    returns: str = "path"
    no_path: str = ""
    unsolvable: bool = True
    least_weight: float = 1

    # What is passed when the author gives only a name, less the h or W that the search lacks.
    usual_arguments: ClassVar[tuple[str, ...]]

    def __post_init__(self) -> None:
        names = self._parts
        routes = [name for name in names if name in ROUTES]
        if not set(names) <= set(PARTS) or len(routes) > 1 or not (routes or "cost" in names):
            raise ValueError(
                f"attach: returns={self.returns!r} must list some of {', '.join(PARTS)}, "
                "with one path at most, and with a path or a cost."
            )
        if self.no_path and not (self.unsolvable and means_no_path(self.no_path, self.returns)):
            raise ValueError(
                f"attach: no_path={self.no_path!r} must be a way to say that there is no path with "
                f'returns={self.returns!r}, as "None" or "None, _" is. It needs unsolvable=True.'
            )
        calls.require_known_names(self.source, [*self.values(1), self.function])
        if self.algorithm == "weighted_astar" and not self.uses("W", "w"):
            raise ValueError(f"attach: {self.call} must pass the weight, W.")

    @cached_property
    def whole_call(self) -> str:
        if not self.call.isidentifier():
            return self.call.strip()
        unused = {"h"} if self.algorithm not in INFORMED else set()
        unused |= {"W"} if self.algorithm != "weighted_astar" else set()
        return f"{self.call}({', '.join(a for a in self.usual_arguments if a not in unused)})"

    @property
    def _parts(self) -> list[str]:
        return names_in(self.returns)

    @cached_property
    def function(self) -> str:
        return calls.function_of(self.whole_call)

    @property
    def source(self) -> str:
        return f"result = {self.whole_call}"

    def uses(self, *names: str) -> bool:
        return not calls.names_used(self.source).isdisjoint(names)

    @abstractmethod
    def values(self, w: float) -> dict[str, str]:
        """The names that the author's call may use, each with the expression that it stands for."""

    def lines(self, w: float) -> str:
        """Source that sets `result`. The sandbox runs the very lines that a snippet shows."""
        return calls.filled(self.source, self.values(w))

    def allows(self, case: Case) -> bool:
        is_heavy_enough = case.parameters.get("w", self.least_weight) >= self.least_weight
        is_promised = self.unsolvable or solvable(case.problem)
        return case.function == self.algorithm and is_heavy_enough and is_promised

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        path, flaw = self._read(run)
        if not self.no_path or solvable(run.problem) or is_like(run.value.value, self.no_path):
            return path, flaw
        test = f"from searchlab.results import is_like\nassert is_like(result, {self.no_path!r})"
        exact = Flaw(self._without_path(), returned(run.value), credit=FORM_CREDIT, test=test)
        if flaw:
            return path, replace(exact, mistake=flaw.mistake, credit=flaw.credit)
        # A cost where there is no path is for the referee to object to.
        return path, exact if found_in(run).cost is None else None

    def _without_path(self) -> str:
        parts = ["…" if each == "_" else each for each in parts_of(self.no_path)]
        form = f"({', '.join(parts)})" if parts[1:] else parts[0]
        return _("When there is no path, your function must return {form}.", form=form)

    def _read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        result: Returned = run.value
        if (found := result.found) is None:
            misformed = Flaw(self._form(), returned(result))
            states = as_states(result.value) if isinstance(result.value, list | tuple) else []
            if is_path(run.problem, states):
                return states, replace(misformed, credit=FORM_CREDIT)
            return None, misformed
        if found.path is None and found.cost is not None:
            return None, None
        as_ours = run if found.path else replace(run, value=None)
        path, flaw = read_path(as_ours, found.path, returned(result))
        if flaw and flaw.mistake is mistakes.START_NOT_TESTED and "path" not in self._parts:
            flaw = replace(flaw, message=_("When the start is a goal, the path has no step."))
        if path and not flaw and found.cost is not None:
            return path, _wrong_cost(run.case, path, found.cost)
        return path, flaw

    def _form(self) -> str:
        forms = {
            "path": _("a list of states, from the start to the goal"),
            "path[1:]": _("a list of the states after the start, up to the goal"),
            "actions": _("a list of actions that leads from the start to a goal"),
            "node": _("the goal's node, whose parents and actions lead back to the start"),
            "cost": _("the cost"),
            "expanded": _("the number of expansions"),
            "_": "…",
        }
        parts = [forms[name] for name in self._parts]
        if len(parts) == 1:
            return _("Your function must return {form}.", form=parts[0])
        said = _("Your function must return {count} values, in this order: {forms}.")
        return said.format(count=len(parts), forms=_("; ").join(parts))

    def named(self, text: str) -> str:
        return re.sub(r"\bw\b", calls.name_of_weight(self.whole_call), text)

    def ending(self, assertion: str, flaw: Flaw) -> str:
        """An assertion fails with the words of the check."""
        *before, last = calls.parsed(assertion).body
        if not isinstance(last, ast.Assert):
            return f"assert path, {flaw.message!r}\n{assertion}"
        lines = [*map(ast.unparse, before), f"assert {ast.unparse(last.test)}, {flaw.message!r}"]
        return "\n".join(lines)

    def worded(self, flaw: Flaw, run: Run) -> Flaw:
        """Our texts say None for no path, where this function may have returned [] or a node."""
        result = run.value
        is_none = isinstance(result, Returned) and result.found and not any(found_in(run))
        if not is_none or flaw.mistake is mistakes.START_NOT_TESTED:
            return flaw
        if self.no_path and flaw.message == self._without_path():
            return flaw
        exact = show(result.value, 60)
        # A message may not quote a count that came of a hidden case.
        short = "None" if isinstance(result.value, tuple | list) and result.value else exact
        if flaw.detail == returned(result):
            return replace(flaw, message=_for_none(short, flaw.message))
        message, detail = _for_none(short, flaw.message), _for_none(exact, flaw.detail)
        return replace(flaw, message=message, detail=detail)


def _for_none(value: str, text: str) -> str:
    return re.sub(r"\bNone\b", lambda _match: value, text)


def _wrong_cost(case: Case, path: Path, cost: float) -> Flaw | None:
    true = case.length(path)
    if any(abs(cost - each) <= ROUNDING * each for each in (true, case.problem.cost(path))):
        return None
    message = _("The cost that you return is not that of your path.")
    said = _("It returned {cost} for {path}.", cost=cost, path=case.describe(path))
    measured = "len(path) - 1" if case.counts_steps else "case.cost(path)"
    test = f"assert abs({measured} - cost) <= {ROUNDING} * cost, (path, cost)"
    return Flaw(message, said, mistakes.WRONG_COST, FORM_CREDIT, test=test)


class _Adapted:
    """Passes each call of one of our drivers through the signature."""

    def __init__(self, student: Student, signature: OtherSignature, diagnose: object) -> None:
        self._student, self.signature, self.diagnose = student, signature, diagnose
        self.note, self.restart = student.note, student.restart

    def attempt(self, driver: str, _ours: str, *arguments: Any) -> Outcome:
        signature, (_problem, _uses_h, parameters, _budget) = self.signature, arguments
        call = signature.function, signature.lines(*parameters or [1]), signature.returns
        outcome = self._student.attempt(
            "searchlab.drivers.adapted:run", signature.function, *call, driver, *arguments
        )
        return outcome if outcome.failure else replace(outcome, value=Returned.of(outcome.value))

    def trace(self, run: Callable[[Student], object]) -> Trace:
        return self._student.trace(lambda traced: run(adapted(traced, self.signature, None)))


def adapted(student: Student, signature: OtherSignature, diagnose: object) -> Student:
    """A failure of this student carries `diagnose`."""
    return cast(Student, _Adapted(student, signature, diagnose))
