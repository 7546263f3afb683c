"""Depth-limited search, and the iterative deepening that is built on it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from grader.checking import translator
from searchkit.search import Flaw, Path, Referee, Run
from searchkit.search.flaws import returned, returned_none
from searchkit.search.paths import reachable, solvable
from searchkit.search.presentation import arrows, label
from searchkit.search.referees.contour import Contour
from searchkit.search.referees.depth_first import DepthFirst, IterationReferee

_ = translator(__file__)
_NO_PATH = 'path in ("cutoff", None)'


@dataclass(frozen=True)
class DepthLimited(DepthFirst):
    limit: int
    function, uses_h, counts_steps, factor = "depth_limited", False, True, math.inf
    parameter_names = ("limit",)

    @cached_property
    def best(self) -> Path | None:
        best = super().best
        return best if best and self.length(best) <= self.limit else None

    def read(self, run: Run) -> tuple[Path | None, Flaw | None]:
        if run.value is None or _says_cutoff(run.value):
            return None, None
        path, flaw = super().read(run)
        if path is None and not _within(self, self.limit).holds_goal():
            message = _('With no path within the limit, return "cutoff" or None.')
            test = f"assert {_NO_PATH}, path"
            return None, Flaw(
                message, returned(run.value), flaw.mistake if flaw else None, test=test
            )
        return path, flaw

    def referees(self, run: Run) -> Iterable[Referee]:
        return [DepthLimitedReferee(self)]


class IterativeDeepening(DepthFirst):
    function, uses_h, counts_steps = "iterative_deepening", False, True

    def referees(self, run: Run) -> Iterable[Referee]:
        return [DeepeningReferee(self)]


def _says_cutoff(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == "cutoff"


def _within(case: DepthFirst, steps: int) -> Contour:
    contour = Contour(case.problem, by_depth=True)
    contour.widen(steps)
    return contour


class DepthLimitedReferee(IterationReferee):
    """The states above the limit must be expanded. Those at the limit may be."""

    case: DepthLimited

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        limit = self.case.limit
        above, within = _within(self.case, limit - 1), _within(self.case, limit)
        must = set(path[:-1]) if path else above.inside
        disorder = self.iteration(run.events, must, within.inside, last=True)
        if path is None:
            return self._without_path(run.value, above, within) or disorder
        if len(path) - 1 <= limit:
            return disorder
        message = _("Your path has more steps than the limit allows.")
        test = f"assert {_NO_PATH} or len(path) - 1 <= {limit}, path"
        return Flaw(
            message, _("Your path is {path}.", path=arrows(path)), rule="too_long", test=test
        )

    def _without_path(self, value: object, above: Contour, within: Contour) -> Flaw | None:
        if within.holds_goal():
            message = _("Your function returned no path, though a goal was within the limit.")
            return Flaw(message, returned(value), rule="missed_goal")
        if value is None and (beyond := within.first_new()):
            message = _("Your search reported a failure, although the limit had cut it short.")
            detail = _("It returned None, but {state} lies just beyond.", state=label(beyond.state))
            test = 'assert path == "cutoff", path'
            return Flaw(message, detail, rule="false_failure", rival=beyond.state, test=test)
        # A route may end at the limit on a state that is already on it, so allow one step more.
        if value is None or (above.cuts and self.case.limit <= len(reachable(self.problem))):
            return None
        message = _("Your search reported a cutoff, although no branch reached the limit.")
        return Flaw(message, returned(value), rule="false_cutoff", test="assert path is None, path")


class DeepeningReferee(IterationReferee):
    case: IterativeDeepening

    def follow(self, run: Run, path: Path | None) -> Flaw | None:
        disorder = self._iterations(run, path)
        if path is None and solvable(self.problem):
            return returned_none()
        if path and _within(self.case, len(path) - 2).holds_goal():
            return Flaw(_("Your path does not have the fewest steps."), rule="too_long")
        return disorder

    def _iterations(self, run: Run, path: Path | None) -> Flaw | None:
        """Under the limit 0 nothing needs expanding, so it may be tried or not."""
        contour, everything = _within(self.case, 0), reachable(self.problem)
        for limit in count(1):
            last = path is not None and limit >= len(path) - 1
            must = set(path[:-1] if path and last else contour.inside)
            contour.widen(limit)
            said = _("The limit had to be {limit} by then.", limit=limit)
            if (flaw := self.iteration(run.events, must, contour.inside, last, said)) or last:
                return flaw
            # A search that looks past its limit can tell one iteration sooner that nothing is left.
            if path is None and self.seen == len(run.events) and everything <= set(run.events):
                return None
            # Asking twice for successors looks like twice as many iterations.
            if limit > 3 * len(everything) + 6:
                break
        message = _("Your search goes on deepening long after the limit has stopped cutting.")
        detail = _("It made {count} expansions.", count=len(run.events))
        test = f"assert len(problem.expanded) < {run.call_number(self.seen)}, len(problem.expanded)"
        return Flaw(message, detail, rule="endless", test=test)
