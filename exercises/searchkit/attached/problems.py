"""The signatures whose search asks a problem for each state's steps, which we then watch."""

import re
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import ClassVar

from searchkit.attached.adapted import INFORMED, OtherSignature
from searchkit.diagnosis.causes.depth_first import is_acyclic
from searchkit.graphs import is_consistent
from searchkit.search import Case, Flaw, Run
from searchkit.search.paths import solvable
from searchlab.results import ROUTES, names_in


@dataclass(frozen=True, kw_only=True)
class OnProblem(OtherSignature):
    """The call is given our own problem, which `setup` may first turn into something else."""

    setup: str = ""
    reopens: bool = False
    checks_cycles: bool = False

    usual_arguments = ("problem", "h", "W")
    # The class of `searchlab.adapters` that wraps the problem, and what its searches expand with.
    adapter: ClassVar[str] = ""
    expands_with: ClassVar[str] = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        names = set(names_in(self.returns))
        if "expanded" in names or names.isdisjoint(ROUTES):
            raise ValueError(
                f"attach: returns={self.returns!r} needs a path. The expansions are watched, "
                "so write _ for a count of them."
            )
        if "actions" in names and not self.adapter:
            raise ValueError('attach: only the interfaces "aima" and "cs188" have actions.')

    @property
    def source(self) -> str:
        return f"{dedent(self.setup)}\n{super().source}"

    def values(self, w: float) -> dict[str, str]:
        h = "problem.estimate" if self.adapter else "problem.h"
        return {"problem": "problem", "h": h, "W": repr(w), "w": repr(w)}

    def wrapped(self) -> str:
        return f"{self.adapter}(problem)"

    def lines(self, w: float) -> str:
        wrapping = f"from searchlab.adapters import {self.adapter}\nproblem = {self.wrapped()}\n"
        return wrapping * bool(self.adapter) + super().lines(w)

    def allows(self, case: Case) -> bool:
        problem = case.problem
        if not hasattr(problem, "goal") and re.search(r"\bproblem\.goal\b", self.source):
            return False
        if self.algorithm == "astar" and not (self.reopens or is_consistent(problem)):
            return False
        # The textbook's iterative deepening never ends where there is a cycle and no path.
        if self.algorithm == "iterative_deepening" and not self.checks_cycles:
            return super().allows(case) and (solvable(problem) or is_acyclic(problem))
        return super().allows(case)

    def worded(self, flaw: Flaw, run: Run) -> Flaw:
        message = flaw.message.replace("problem.successors", self.expands_with or "successors")
        return super().worded(replace(flaw, message=message), run)

    def snippet(self, case: Case) -> str:
        imports, _new_line, rest = self.lines(case.parameters.get("w", 1)).partition("\n")
        if not self.adapter:
            imports, rest = "", f"{imports}\n{rest}".strip()
        read = f"read(result, {self.returns!r}, problem)"
        lines = [
            f"from searchlab import {type(case.problem).__name__}, Watched",
            imports,
            "from searchlab.results import read\n",
            case.definition(),
            f"problem = Watched(case, limit={case.budget})",
            rest,
            f"path, cost, _count = {read}" if "cost" in self.returns else f"path = {read}.path",
        ]
        return "\n".join(filter(None, lines))


@dataclass(frozen=True, kw_only=True)
class Aima(OnProblem):
    returns: str = "node"
    adapter, expands_with = "AimaProblem", "problem.actions"

    def wrapped(self) -> str:
        """A search that is handed h must use that one, and not the problem's own."""
        return "AimaProblem(problem, with_h=False)" if self.uses("h") else super().wrapped()


@dataclass(frozen=True, kw_only=True)
class Cs188(OnProblem):
    returns: str = "actions"
    # Every maze of that project has a path, and its statement says nothing of any other.
    unsolvable: bool = False
    adapter, expands_with = "Cs188Problem", "problem.getSuccessors"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.algorithm in INFORMED and not self.uses("h"):
            raise ValueError(f"attach: {self.call} must pass the heuristic, h.")
